#include "app/files/locations/palette_file.hpp"

#include <fmt/core.h>

#include <QFileInfo>

#include "app/files/locations/formats.hpp"
#include "app/files/locations/look_file.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

// Red, green and blue on each line; whatever follows them is a comment.
Palette parseFractintMap(std::string_view text) {
    std::vector<Pixel> colours;
    for (const std::string_view line : partsOf(text, "\r\n\x1A")) {  // DOS editors end a file with Ctrl+Z.
        if (line.starts_with('#') || line.starts_with(';')) continue;
        if (colours.size() == mostColourStops)
            throw InputError(fmt::format("it has more than the limit of {} colours", mostColourStops));
        const std::vector words = partsOf(line, " \t,;");
        const std::string what = fmt::format("in the line '{}',", excerpt(line));
        if (words.size() < 3) throw InputError(what + " red, green or blue is missing");
        colours.push_back(opaquePixel(parseChannel(words[0], what), parseChannel(words[1], what),
                                      parseChannel(words[2], what)));
    }
    if (colours.empty()) throw InputError("it holds no colours");
    return Palette::evenlySpaced({}, colours);
}

}  // namespace

bool isPaletteFile(const QString& path) {
    return path.endsWith(".map", Qt::CaseInsensitive) || path.endsWith(".kfp", Qt::CaseInsensitive);
}

Palette parsePalette(std::string_view text) {
    if (isKallesFraktaler(text)) return parseKallesFraktalerPalette(text);
    const bool isLocation =
        isXaos(text) || trimmed(text).starts_with("program") || trimmed(text).starts_with('[');
    return isLocation ? parseLook(text).palette : parseFractintMap(text);
}

Palette readPalette(const QString& path) {
    Palette palette;
    readNamingFile(path, [&](QFile& file) {
        palette = isPng(file) ? readPlace(file).look().palette : parsePalette(readLimitedText(file));
    });
    if (std::ranges::count(builtInPalettes(), palette) == 0)
        palette.name = QFileInfo(path).baseName().toStdString();
    return palette;
}

}  // namespace mandelscope
