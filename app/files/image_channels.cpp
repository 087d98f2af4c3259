#include "app/files/image_channels.hpp"

#include <limits>

#include <fmt/ranges.h>

#include <QFileInfo>
#include <QImageReader>
#include <QImageWriter>

#include "app/files/npy_reader.hpp"
#include "app/files/npy_writer.hpp"
#include "app/files/pictures/decoders.hpp"

namespace mandelscope::convolution {
namespace {

QByteArray lowerSuffixOf(const QString& path) {
    return QFileInfo(path).suffix().toLower().toUtf8();
}

template <typename Sample>
void takeChannel(Plane& plane, int top, const Sample* samples, std::size_t count, std::size_t step) {
    float* cells = &plane.at(0, top);
    for (std::size_t i = 0; i < count; ++i) cells[i] = static_cast<float>(samples[i * step]);
}

// In strips, so that a large picture is not held twice.
template <typename Sample>
Image splitChannels(const QImage& picture, QImage::Format rgba) {
    constexpr int stripHeight = 256;
    const Size size{picture.width(), picture.height()};
    const bool grey = picture.depth() <= 16 && picture.allGray();
    const auto colours = std::make_shared<Planes>(grey ? 1 : 3);
    for (Plane& plane : *colours) plane = Plane(size);
    const auto alpha = picture.hasAlphaChannel() ? std::make_shared<Plane>(size) : nullptr;
    for (int top = 0; top < size.height; top += stripHeight) {
        const int rows = std::min(stripHeight, size.height - top);
        const QImage strip = picture.copy(0, top, size.width, rows).convertToFormat(rgba);
        if (strip.isNull()) throw std::bad_alloc();
        const auto* samples = reinterpret_cast<const Sample*>(strip.constBits());
        const std::size_t count = Size{size.width, rows}.area();
        for (std::size_t c = 0; c < colours->size(); ++c)
            takeChannel((*colours)[c], top, samples + c, count, 4);
        if (alpha) takeChannel(*alpha, top, samples + 3, count, 4);
    }
    return {colours, alpha, std::numeric_limits<Sample>::max()};
}

template <typename Sample>
QImage joinChannels(const Image& image, QImage::Format format) {
    constexpr float most = std::numeric_limits<Sample>::max();
    QImage picture(image.size().width, image.size().height, format);
    if (picture.isNull()) throw std::bad_alloc();
    const std::size_t step = static_cast<std::size_t>(picture.depth()) / 8 / sizeof(Sample);
    const Image opacity{.white = image.white};
    if (!image.alpha) picture.fill(Qt::black);
    for (int y = 0; y < picture.height(); ++y) {
        for (std::size_t c = 0; c < (image.alpha ? step : std::min<std::size_t>(step, 3)); ++c) {
            const Plane& plane = c == 3 ? *image.alpha : (*image.colours)[c % image.colours->size()];
            const Image& scale = c == 3 ? opacity : image;
            Sample* sample = reinterpret_cast<Sample*>(picture.scanLine(y)) + c;
            for (const float value : plane.view().row(y)) {
                // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is slow.
                *sample = static_cast<Sample>(scale.brightnessOf(value) * most + 0.5F);
                sample += step;
            }
        }
    }
    return picture;
}

void checkShapeOfPicture(const std::vector<std::size_t>& shape) {
    if (shape.size() != 2 && (shape.size() != 3 || shape[2] < 1 || shape[2] > mostChannels)) {
        throw InputError(
            fmt::format("it has the shape ({}); it needs (H, W), or (H, W, C) with 1 to {} channels",
                        fmt::join(shape, ", "), mostChannels));
    }
    checkPictureSize(shape[1], shape[0]);
}

SourceImage readArrayChannels(const QString& path) {
    const NpyArray array = readNpy(path, mostPixels * mostChannels, checkShapeOfPicture);
    const std::vector<std::size_t>& shape = array.shape;
    const std::size_t count = shape.size() == 2 ? 1 : shape[2];
    const auto channels = std::make_shared<Planes>(count);
    for (std::size_t c = 0; c < count; ++c) {
        Plane& plane = (*channels)[c] = Plane({static_cast<int>(shape[1]), static_cast<int>(shape[0])});
        std::visit(
            [&](const auto& values) { takeChannel(plane, 0, values.data() + c, plane.size().area(), count); },
            array.values);
    }
    return {.image = Image::ofArray(channels), .hasChannelAxis = shape.size() == 3};
}

SourceImage readPictureChannels(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw InputError(file.errorString().toStdString());
    if (const auto deep = readDeepNetpbm(file)) return {*deep};
    const QByteArray format = QImageReader::imageFormat(&file);
    if (const auto numbers = format.startsWith("tif") ? readTiffOfNumbers(path) : std::nullopt)
        return {*numbers};

    // Qt's own limit is far below ours, which is 16 bytes for each pixel at most.
    QImageReader::setAllocationLimit(static_cast<int>(16 * mostPixels >> 20U));
    QImageReader reader(path);
    reader.setAutoTransform(true);
    if (const QSize size = reader.size(); size.isValid())
        checkPictureSize(static_cast<std::size_t>(size.width()), static_cast<std::size_t>(size.height()));
    file.seek(0);
    if (format == "jpeg") checkJpegIsWhole(file.readAll());
    if (format == "gif") checkGifIsWhole(file.readAll());
    if (format == "bmp") checkBmpIsWhole(file);
    const bool qtIgnoresExif = (format == "png" || format == "webp") &&
                               reader.transformation() == QImageIOHandler::TransformationNone;
    const QImage picture = reader.read();
    if (picture.isNull()) {
        throw InputError(reader.error() == QImageReader::InvalidDataError
                             ? "it is damaged, cut short, or of a kind that Qt cannot decode"
                             : reader.errorString().toStdString());
    }
    SourceImage source = channelsOf(picture);
    if (qtIgnoresExif) source.image = turnedUpright(source.image, exifOrientationOf(path));
    return source;
}

void writeArrayChannels(const QString& path, const Image& image, bool hasChannelAxis) {
    std::vector<const Plane*> planes;
    for (const Plane& plane : *image.colours) planes.push_back(&plane);
    if (image.alpha) planes.push_back(image.alpha.get());
    const auto [width, height] = image.size();
    std::vector shape{static_cast<std::size_t>(height), static_cast<std::size_t>(width)};
    if (hasChannelAxis || planes.size() > 1) shape.push_back(planes.size());
    NpyWriter<float> file(path, shape);
    std::vector<float> row(shape[1] * planes.size());
    for (int y = 0; y < height; ++y) {
        auto next = row.begin();
        for (int x = 0; x < width; ++x) {
            for (const Plane* plane : planes) *next++ = plane->at(x, y);
        }
        file.append(row);
    }
    file.commit();
}

}  // namespace

SourceImage channelsOf(const QImage& picture) {
    checkPictureSize(static_cast<std::size_t>(picture.width()), static_cast<std::size_t>(picture.height()));
    const bool deep = picture.depth() > 32 || picture.format() == QImage::Format_Grayscale16;
    return {deep ? splitChannels<quint16>(picture, QImage::Format_RGBA64)
                 : splitChannels<quint8>(picture, QImage::Format_RGBA8888),
            picture.colorSpace()};
}

QImage pictureOf(const Image& image, bool deep) {
    const std::size_t count = image.colours->size();
    if (count != 1 && count != 3)
        throw InputError(fmt::format("an array of {} channels makes no picture; that takes 1 or 3", count));
    const bool grey = count == 1 && !image.alpha;
    if (deep && image.white > 255) {
        return joinChannels<quint16>(image, grey          ? QImage::Format_Grayscale16
                                            : image.alpha ? QImage::Format_RGBA64
                                                          : QImage::Format_RGBX64);
    }
    return joinChannels<quint8>(image, grey          ? QImage::Format_Grayscale8
                                       : image.alpha ? QImage::Format_RGBA8888
                                                     : QImage::Format_RGBX8888);
}

SourceImage readChannels(const QString& path) {
    if (lowerSuffixOf(path) == "npy") return readArrayChannels(path);
    try {
        return readPictureChannels(path);
    } catch (const InputError& error) {
        throw InputError(fmt::format("cannot read '{}': {}", path.toStdString(), error.what()));
    }
}

void checkChannelsPath(const QString& path) {
    const QByteArrayList known = QImageWriter::supportedImageFormats() << "npy";
    if (!known.contains(lowerSuffixOf(path))) {
        throw InputError(fmt::format("cannot write '{}': its name must end in one of {}", path.toStdString(),
                                     known.join(", ").toStdString()));
    }
    const OutputFile trial(path);
}

void writeChannels(const QString& path, const Image& result, const SourceImage& source) {
    checkChannelsPath(path);
    if (lowerSuffixOf(path) == "npy") return writeArrayChannels(path, result, source.hasChannelAxis);
    const QByteArrayList withAlpha{"png", "tif", "tiff", "webp", "ico", "cur", "icns", "avif", "jxl"};
    QImage picture = pictureOf(withAlpha.contains(lowerSuffixOf(path)) ? result : result.flattened(), true);
    picture.setColorSpace(source.colourSpace);
    OutputFile file(path);
    QImageWriter writer(&file.device(), lowerSuffixOf(path));
    // To the PNG writer, high quality means no compression.
    if (writer.format() != "png") writer.setQuality(95);
    if (!writer.write(picture)) {
        throw std::runtime_error(
            fmt::format("cannot write '{}': {}", path.toStdString(), writer.errorString().toStdString()));
    }
    file.commit();
}

}  // namespace mandelscope::convolution
