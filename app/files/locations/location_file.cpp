#include "app/files/locations/location_file.hpp"

#include <fmt/core.h>

#include "app/files/images/image_formats.hpp"
#include "app/files/locations/formats.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

// A comment may be anything, such as "Created with GIMP".
bool mayBeLocation(std::string_view text) {
    return isXaos(text) || isKallesFraktaler(text) || text.find("program") != std::string_view::npos ||
           text.find("location") != std::string_view::npos;
}

Place placeInImage(QIODevice& file, const ImageFormat& format) {
    if (format.readNotes == nullptr)
        throw InputError(fmt::format("a {} has no room for a location", format.name));
    const ImageNotes notes = format.readNotes(file);
    const auto text = std::ranges::find_if(notes.texts, mayBeLocation);
    if (text == notes.texts.end()) {
        throw InputError(fmt::format("the {} carries no location; image editors and web sites often strip it",
                                     format.name));
    }
    Place place = parsePlace(*text);
    place.scene = place.framedFor(notes.size);
    place.leastAspect = 0;
    return place;
}

}  // namespace

Scene Place::framedFor(Size size) const {
    Scene framed = scene;
    if (size.area() > 0 && size.width < leastAspect * size.height)
        framed.view = scene.view.zoomedAt(size.centre(), size, size.width / (leastAspect * size.height));
    return framed;
}

const Look& Place::look() const {
    if (!hasLook) throw InputError("this location of " + format + " holds no palette");
    return scene.look;
}

Place parsePlace(std::string_view text) {
    if (text.size() > longestLocationText) throw InputError("it is above the limit of 4 MB");
    if (trimmed(text).empty()) throw InputError("it is empty");
    if (isXaos(text)) return parseXaos(text);
    if (isKallesFraktaler(text)) return parseKallesFraktaler(text);
    return parseTomlPlace(text);
}

Place readPlace(QIODevice& file) {
    const ImageFormat* format = imageFormatOf(file);
    return format != nullptr ? placeInImage(file, *format) : parsePlace(readLimitedText(file));
}

Place readPlace(const QString& path) {
    Place place;
    readNamingFile(path, [&](QFile& file) { place = readPlace(file); });
    return place;
}

std::string locationTextFor(const QString& path, const Scene& scene, std::uint32_t settled,
                            std::string_view name) {
    const std::uint32_t iterations = scene.iterations.value_or(settled);
    if (path.endsWith(".kfr", Qt::CaseInsensitive)) return kallesFraktalerText(scene, iterations);
    if (path.endsWith(".f3.toml", Qt::CaseInsensitive)) return fraktaler3Text(scene, iterations);
    return locationText(scene, name);
}

}  // namespace mandelscope
