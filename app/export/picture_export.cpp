#include "app/export/picture_export.hpp"

#include <fmt/core.h>

#include <QFileInfo>
#include <QImageWriter>

#include "app/files/locations/location_file.hpp"
#include "app/widgets/images.hpp"

namespace mandelscope {
namespace {

QByteArray imageFormatOf(const QString& path) {
    return QFileInfo(path).suffix().toLower().toUtf8();
}

void checkImageFormat(const QString& path, Size size) {
    static const QMap<QByteArray, int> longestSides{
        {"png", largestSide}, {"jpg", 65'500},      {"jpeg", 65'500},     {"webp", 16'383},
        {"bmp", largestSide}, {"ppm", largestSide}, {"tif", largestSide}, {"tiff", largestSide}};
    const QByteArray format = imageFormatOf(path);
    if (!longestSides.contains(format) ||
        (format != "png" && !QImageWriter::supportedImageFormats().contains(format))) {
        throw InputError(fmt::format(
            "cannot write '{}': end its name in .png, .jpg, .webp, .tiff, .bmp or .ppm", path.toStdString()));
    }
    if (std::max(size.width, size.height) > longestSides[format]) {
        throw InputError(fmt::format("size {}x{} is above the limit of {} pixels a side for .{}; use .png",
                                     size.width, size.height, longestSides[format], format.toStdString()));
    }
}

}  // namespace

void checkExport(const Poster& poster, const ExportPaths& paths) {
    checkLimits(poster);
    if (!paths.image.isEmpty()) checkImageFormat(paths.image, poster.size);
    const bool streamed = imageFormatOf(paths.image) == "png" && paths.counts.isEmpty() &&
                          paths.owners.isEmpty() && paths.distances.isEmpty();
    if (!streamed && poster.size.area() > mostPixelsHeld) {
        throw InputError(fmt::format(
            "size {}x{} is above the limit of 16384 x 16384 pixels ({}); only a PNG may be larger",
            poster.size.width, poster.size.height, mostPixelsHeld));
    }
    QStringList seen;
    for (const QString& path : {paths.image, paths.counts, paths.owners, paths.location, paths.distances}) {
        if (path.isEmpty()) continue;
        if (seen.contains(QFileInfo(path).absoluteFilePath()))
            throw InputError(fmt::format("'{}' is named for two outputs", path.toStdString()));
        seen << QFileInfo(path).absoluteFilePath();
    }
}

PictureExport::PictureExport(Poster poster, ExportPaths paths, std::string name)
    : poster_(std::move(poster)), paths_(std::move(paths)), name_(std::move(name)) {
    checkExport(poster_, paths_);
    const std::vector shape{static_cast<std::size_t>(poster_.size.height),
                            static_cast<std::size_t>(poster_.size.width)};
    if (!paths_.image.isEmpty()) image_.emplace(paths_.image);
    if (!paths_.counts.isEmpty()) counts_.emplace(paths_.counts, shape);
    if (!paths_.owners.isEmpty()) owners_.emplace(paths_.owners, shape);
    if (!paths_.distances.isEmpty()) distances_.emplace(paths_.distances, shape);
    if (!paths_.location.isEmpty()) location_.emplace(paths_.location);
}

Resolved PictureExport::resolve(Job& job, Renderer& renderer) const {
    return mandelscope::resolve(job, renderer, poster_, image_ || location_);
}

PosterOutput PictureExport::emptyOutput() const {
    PosterOutput output{.owners = owners_.has_value()};
    if (image_ || poster_.sampling.perPixel() > 1) output.pixels = PixelFormat::Srgb8;
    if (counts_ || distances_ || !output.pixels) output.field = distances_ ? distanceChannels : Channels();
    // Only an image is cut into bands while it could still be held: whoever asks for anything else is looking
    // at how the devices shared the whole frame.
    if (!image_ || counts_ || owners_) output.mostPixelsInOneRun = mostPixelsHeld;
    return output;
}

FrameReport PictureExport::rehearse(Job& job, Renderer& renderer, const Resolved& resolved) const {
    return drawPoster(job, renderer, poster_, resolved, emptyOutput());
}

FrameReport PictureExport::write(Job& job, Renderer& renderer, const Resolved& resolved, double progressFrom,
                                 double progressTo) {
    const Scene seen = resolved.keptIn(poster_.scene);
    PosterOutput output = emptyOutput();
    output.run.progressFrom = progressFrom;
    output.run.progressTo = progressTo;

    std::optional<PngWriter> png;
    PixelGrid whole;
    if (imageFormatOf(paths_.image) == "png") {
        png.emplace(*image_, poster_.size, pngTextsFor(seen, name_));
    } else if (image_) {
        whole = PixelGrid(poster_.size);
    }
    output.encode = [&](Strip finished) {
        return [&, strip = std::move(finished)] {
            if (png) png->append(strip.pixels.view());
            whole.paste(strip.pixels.view(), 0, strip.top);
            std::vector<double> values(strip.size.area());
            if (counts_) {
                std::ranges::transform(strip.field.counts.cells(), values.begin(), &Count::smooth);
                counts_->append(values);
            }
            if (distances_) {
                std::ranges::transform(strip.field[Channel::DistanceX].cells(),
                                       strip.field[Channel::DistanceY].cells(), values.begin(),
                                       [](double x, double y) { return std::sqrt(x * x + y * y); });
                distances_->append(values);
            }
            if (owners_) owners_->append(strip.owners.cells());
        };
    };
    FrameReport report = drawPoster(job, renderer, poster_, resolved, output);

    if (png) png->finish();
    if (!whole.empty()) writeWholeImage(whole);
    if (location_)
        location_->write(
            QByteArray::fromStdString(locationTextFor(paths_.location, seen, resolved.limit, name_)));
    job.throwIfStopped();
    if (image_) image_->commit();
    if (counts_) counts_->commit();
    if (distances_) distances_->commit();
    if (owners_) owners_->commit();
    if (location_) location_->commit();
    return report;
}

void PictureExport::writeWholeImage(const PixelGrid& pixels) {
    QImageWriter writer(&image_->device(), imageFormatOf(paths_.image));
    writer.setQuality(95);
    if (!writer.write(imageOver(pixels))) {
        throw std::runtime_error(fmt::format("cannot write '{}': {}", paths_.image.toStdString(),
                                             image_->device().errorString().toStdString()));
    }
}

}  // namespace mandelscope
