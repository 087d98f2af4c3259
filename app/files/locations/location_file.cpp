#include "app/files/locations/location_file.hpp"

#include "app/files/locations/formats.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

Place placeInPng(QIODevice& file) {
    const PngInfo png = readPngInfo(file, longestLocationText);
    // Ours; XaoS's; and that of Kalles Fraktaler and Fraktaler 3.
    for (const char* key : {"mandelscope", "metadata", "comment"}) {
        const auto text = png.texts.find(key);
        if (text == png.texts.end()) continue;
        Place place = parsePlace(text->second);
        place.scene = place.framedFor(png.size);
        place.leastAspect = 0;
        return place;
    }
    throw InputError("the PNG carries no location; image editors and web sites often strip it");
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
    return isPng(file) ? placeInPng(file) : parsePlace(readLimitedText(file));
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

PngTexts pngTextsFor(const Scene& scene, std::string_view name) {
    return {{"Mandelscope", locationText(scene, name)}};
}

}  // namespace mandelscope
