#include "app/files/locations/palette_file.hpp"

#include <span>

#include <fmt/core.h>

#include <QDir>

#include "app/files/images/image_formats.hpp"
#include "app/files/locations/formats.hpp"
#include "app/files/locations/look_file.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

Palette parseFractintMap(std::string_view text) {
    std::vector lines = partsOf(text, "\r\n\x1A");  // DOS editors end a file with Ctrl+Z.
    std::erase_if(lines,
                  [](std::string_view line) { return line.starts_with('#') || line.starts_with(';'); });
    return Palette::evenlySpaced({}, parseColourLines(lines));
}

bool looksLikeToml(std::string_view text) {
    const std::vector lines = partsOf(text, "\r\n");
    const auto first =
        std::ranges::find_if(lines, [](std::string_view line) { return !line.starts_with('#'); });
    return first != lines.end() && (first->starts_with("program") || first->starts_with('['));
}

std::vector<Palette> parseNamedPalettes(std::string_view text) {
    std::vector palettes = isGimp(text) ? std::vector{parseGimp(text)} : parseUltraFractalGradients(text);
    // Old files are not always in UTF-8, and ours must be.
    for (Palette& palette : palettes)
        palette.name = QString::fromStdString(palette.name).simplified().toStdString();
    return palettes;
}

bool namesItsPalettes(std::string_view text) {
    return isGimp(text) || (!looksLikeToml(text) && !isKallesFraktaler(text) && isUltraFractalGradient(text));
}

std::string someNamesOf(std::span<const Palette> palettes) {
    constexpr std::size_t mostListed = 20;
    return listOfNames(palettes.first(std::min(mostListed, palettes.size()))) +
           (palettes.size() > mostListed ? " and more, which `inspect` lists" : "");
}

}  // namespace

void checkStopCount(std::size_t count) {
    if (count > mostColourStops)
        throw InputError(fmt::format("it has more than the limit of {} colours", mostColourStops));
}

std::vector<Pixel> parseColourLines(const std::vector<std::string_view>& lines) {
    if (lines.empty()) throw InputError("it holds no colours");
    checkStopCount(lines.size());
    std::vector<Pixel> colours;
    for (const std::string_view line : lines) {
        const std::vector words = partsOf(line, " \t,;");
        const std::string what = fmt::format("in the line '{}',", excerpt(line));
        if (words.size() < 3) throw InputError(what + " red, green or blue is missing");
        colours.push_back(opaquePixel(parseChannel(words[0], what), parseChannel(words[1], what),
                                      parseChannel(words[2], what)));
    }
    return colours;
}

bool isPaletteFile(const QString& path) {
    return QDir::match(palettePatterns, QFileInfo(path).fileName());
}

std::vector<Palette> parsePalettes(std::string_view text) {
    if (namesItsPalettes(text)) return parseNamedPalettes(text);
    if (isKallesFraktaler(text)) return {parseKallesFraktalerPalette(text)};
    return {isXaos(text) || looksLikeToml(text) ? parseLook(text).palette : parseFractintMap(text)};
}

std::vector<Palette> readPalettes(const QString& path) {
    std::vector<Palette> palettes;
    bool named = false;
    readNamingFile(path, [&](QFile& file) {
        if (imageFormatOf(file) != nullptr) {
            palettes.push_back(readPlace(file).look().palette);
            return;
        }
        const std::string text = readLimitedText(file);
        named = namesItsPalettes(text) || path.endsWith(paletteExtension, Qt::CaseInsensitive);
        palettes = parsePalettes(text);
    });
    for (Palette& palette : palettes) {
        if (palette.name.empty() || (!named && std::ranges::count(builtInPalettes(), palette) == 0))
            palette.name = QFileInfo(path).baseName().toStdString();
    }
    return palettes;
}

Palette readPalette(const QString& path, const std::optional<std::string>& entry) {
    const std::vector<Palette> all = readPalettes(path);
    std::vector<Palette> matches = all;
    if (entry) {
        const QString wanted = QString::fromStdString(*entry);
        std::erase_if(matches, [&](const Palette& palette) {
            return wanted.compare(QString::fromStdString(palette.name), Qt::CaseInsensitive) != 0;
        });
        const std::size_t number = wanted.toUInt();
        if (matches.empty() && number >= 1 && number <= all.size()) return all[number - 1];
    }
    if (matches.size() == 1) return matches.front();
    throw InputError(fmt::format(
        "'{}' holds {} palettes{}; give --palette-entry a number from 1 to {}, or one of the names {}",
        path.toStdString(), matches.size(), entry ? fmt::format(" named '{}'", *entry) : "", all.size(),
        someNamesOf(all)));
}

std::string fractintMapText(const Palette& palette) {
    constexpr int colours = 256;
    std::string text;
    for (int index = 0; index < colours; ++index) {
        const Pixel colour = palette.at(static_cast<double>(index) / colours);
        text += fmt::format("{} {} {}\n", colour >> 16U & 0xFFU, colour >> 8U & 0xFFU, colour & 0xFFU);
    }
    return text;
}

}  // namespace mandelscope
