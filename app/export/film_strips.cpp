#include "app/export/film_strips.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <OpenEXR/ImfChannelList.h>
#include <OpenEXR/ImfFrameBuffer.h>
#include <OpenEXR/ImfHeader.h>
#include <OpenEXR/ImfIO.h>
#include <OpenEXR/ImfInputFile.h>
#include <OpenEXR/ImfIntAttribute.h>
#include <OpenEXR/ImfOutputFile.h>
#include <OpenEXR/ImfThreading.h>
#include <fmt/core.h>

#include <QJsonDocument>

#include "app/export/film_record.hpp"
#include "app/files/locations/location_file.hpp"
#include "app/files/output_file.hpp"

namespace mandelscope {
namespace {

constexpr std::uint32_t countBias = 1024;
constexpr std::uint32_t insideCount = 0xFFFFFFFF;
/// In the order of `Channel`. Only we read the last four.
constexpr std::array<const char*, channelCount> stripChannelNames{"DEX",      "DEY",       "T",     "Stripes",
                                                                  "RingTrap", "CrossTrap", "Period"};

/// OpenEXR swallows errors while it closes a file, but `OutputFile::commit` then refuses.
class StripStream final : public Imf::OStream {
public:
    explicit StripStream(OutputFile& file) : OStream("strip"), file_(file) {}

    void write(const char* bytes, int count) override {
        file_.write(std::as_bytes(std::span(bytes, static_cast<std::size_t>(count))));
    }
    std::uint64_t tellp() override { return static_cast<std::uint64_t>(file_.device().pos()); }
    void seekp(std::uint64_t position) override { file_.seek(static_cast<qint64>(position)); }

private:
    OutputFile& file_;
};

// A file has distances in the strip's own pixels: along the ring, and inward. That mirror is its own inverse.
void turnDistances(FieldTile& field, bool forFile) {
    const Size size = field.counts.size();
    std::vector<std::complex<float>> directions;
    directions.reserve(static_cast<std::size_t>(size.width));
    for (int x = 0; x < size.width; ++x)
        directions.emplace_back(std::polar(1.0, 2 * std::numbers::pi * (x + 0.5) / size.width));
    for (int y = 0; y < size.height; ++y) {
        const auto scale = static_cast<float>(std::exp2((forFile ? 1 : -1) * (y + 0.5) / size.height));
        for (int x = 0; const std::complex<float> direction : directions) {
            float& right = field[Channel::DistanceX].at(x, y);
            float& down = field[Channel::DistanceY].at(x++, y);
            std::tie(right, down) = std::pair(scale * (-direction.imag() * right - direction.real() * down),
                                              scale * (direction.imag() * down - direction.real() * right));
        }
    }
}

template <typename T>
void addSlice(Imf::FrameBuffer& slices, const char* name, Imf::PixelType type, void* first,
              const Grid<T>& grid) {
    slices.insert(name, {type, static_cast<char*>(first), sizeof(T), sizeof(T) * grid.size().width});
}

Imf::FrameBuffer slicesOf(FieldTile& field) {
    Imf::FrameBuffer slices;
    addSlice(slices, "N", Imf::UINT, &field.counts.at(0, 0).iteration, field.counts);
    addSlice(slices, "NF", Imf::FLOAT, &field.counts.at(0, 0).fraction, field.counts);
    for (std::size_t i = 0; Grid<float> & channel : field.channels) {
        if (!channel.empty())
            addSlice(slices, stripChannelNames.at(i), Imf::FLOAT, channel.cells().data(), channel);
        ++i;
    }
    return slices;
}

void writeStrip(const QString& path, std::uint32_t limit, FieldTile field, Grid<DeepPixel> colours) {
    turnDistances(field, true);
    for (Count& count : field.counts.cells())
        count = count.escaped() ? Count{count.iteration + countBias, count.fraction} : Count{insideCount};
    Imf::FrameBuffer slices = slicesOf(field);
    for (std::size_t i = 0; const char* name : {"R", "G", "B"})
        addSlice(slices, name, Imf::HALF, &colours.at(0, 0)[i++], colours);

    Imf::Header header(colours.size().width, colours.size().height);
    header.zipCompressionLevel() = 1;
    header.insert("Iterations", Imf::IntAttribute(static_cast<int>(limit)));
    header.insert("IterationsBias", Imf::IntAttribute(countBias));
    for (auto slice = slices.begin(); slice != slices.end(); ++slice)
        header.channels().insert(slice.name(), Imf::Channel(slice.slice().type));
    OutputFile file(path);
    StripStream stream(file);
    {
        Imf::OutputFile exr(stream, header);
        exr.setFrameBuffer(slices);
        exr.writePixels(colours.size().height);
    }
    file.commit();
}

std::optional<FieldTile> readStrip(const QString& path, const FrameSpec& frame, Channels channels) {
    Imf::InputFile exr(QFile::encodeName(path).constData());
    const Imf::Header& header = exr.header();
    const Imath::Box2i whole({0, 0}, {frame.size.width - 1, frame.size.height - 1});
    if (header.dataWindow() != whole ||
        std::cmp_less(header.typedAttribute<Imf::IntAttribute>("Iterations").value(), frame.iterations))
        return std::nullopt;
    FieldTile field = blankField(frame.size, channels);
    const Imf::FrameBuffer slices = slicesOf(field);
    for (auto slice = slices.begin(); slice != slices.end(); ++slice) {
        if (header.channels().findChannel(slice.name()) == nullptr) return std::nullopt;
    }
    exr.setFrameBuffer(slices);
    exr.readPixels(0, whole.max.y);
    for (Count& count : field.counts.cells())
        count.iteration = count.iteration == insideCount ? 0 : count.iteration - countBias;
    if (channels.has(distanceChannels)) turnDistances(field, false);
    return field;
}

/// What a scene's field depends on.
std::string withoutLook(Scene scene) {
    scene.look = {};
    scene.view = scene.view.withOrientation(0, false).withPeriod(0);
    return locationText(scene);
}

}  // namespace

StripFolder::StripFolder(const Job& job, const QString& path, const Film& film)
    : job_(job), folder_(QFileInfo(path).absoluteFilePath()), film_(film) {
    if (!folder_.mkpath(".") || !QFileInfo(path).isWritable())
        throw InputError(fmt::format("cannot write to the folder '{}'", path.toStdString()));
    if (Imf::globalThreadCount() == 0)
        Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
}

FilmPlan StripFolder::plan(Job& job, FilmOrbits& orbits) const {
    std::string places = fmt::format("{}x{} {}", film_.size.width, film_.size.height, film_.plainZoom);
    for (const FilmKey& key : film_.keys) places += withoutLook(key.scene);
    QFile file(folder_.filePath("first-pass-" + shortHash(QByteArray::fromStdString(places)) + ".json"));
    if (file.open(QIODevice::ReadOnly)) {
        const std::optional<FilmPlan> kept = planIn(QJsonDocument::fromJson(file.readAll()).array());
        if (kept && kept->legs.size() + 1 == film_.keys.size()) return *kept;
    }
    // With all the stops that any timing may need.
    Film slow = film_;
    slow.frames = mostFilmFrames;
    for (FilmKey& key : slow.keys) key.travel = 1;
    FilmPlan plan = planFilm(job, slow, orbits);
    writeWholeFile(file.fileName(), QJsonDocument(planJson(plan, true)).toJson(QJsonDocument::Compact));
    return plan;
}

// The name stands for the place and the size, so that no film takes or replaces another's strips.
QString StripFolder::pathOf(const StripName& strip) const {
    const Scene pole{strip.pole};
    const QString stem =
        "map-" + shortHash(QByteArray::fromStdString(
                     fmt::format("{} {} {}", withoutLook(pole), strip.frame.size.width, film_.size.height)));
    const auto depthOf = [](const FilmKey& key) { return key.scene.view.log2Span(); };
    const bool deepest =
        std::ranges::min_element(film_.keys, {}, depthOf)->scene.view.withOrientation(0, false) == strip.pole;
    const QString name = stem + QString::asprintf(".%08d.exr", strip.number);
    return folder_.filePath(deepest && !strip.wide ? name : stem + '/' + name);
}

std::optional<FieldTile> StripFolder::load(const StripName& strip, Channels channels) {
    const QString path = pathOf(strip);
    if (path == beingWritten_) finish();
    if (!QFile::exists(path)) return std::nullopt;
    const HostSpan span = job_.traceHost("reading a strip");
    try {
        return readStrip(path, strip.frame, channels);
    } catch (const std::exception&) {
        return std::nullopt;  // It is damaged, and will be made again.
    }
}

void StripFolder::keep(const StripName& strip, FieldTile field, Grid<DeepPixel> colours) {
    finish();
    beingWritten_ = pathOf(strip);
    QFileInfo(beingWritten_).dir().mkpath(".");
    const auto write = [&job = job_, path = beingWritten_, limit = strip.frame.iterations](
                           FieldTile samples, Grid<DeepPixel> light) {
        const HostSpan span = job.traceHost("writing a strip");
        writeStrip(path, limit, std::move(samples), std::move(light));
    };
    writing_ = std::async(std::launch::async, write, std::move(field), std::move(colours));
}

void StripFolder::finish() {
    if (writing_.valid()) writing_.get();
}

}  // namespace mandelscope
