#pragma once

// What the formats' readers and writers share.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <QFile>

#include "app/files/locations/location_file.hpp"

namespace mandelscope {

inline constexpr std::size_t mostColourStops = 4096;
inline constexpr std::size_t mostPalettesInAFile = 5000;

/// Ours or Fraktaler 3's.
Place parseTomlPlace(std::string_view text);
std::string fraktaler3Text(const Scene& scene, std::uint32_t iterations);

bool isKallesFraktaler(std::string_view text);
Place parseKallesFraktaler(std::string_view text);
/// Only the colours, whatever formula the file is for.
Palette parseKallesFraktalerPalette(std::string_view text);
std::string kallesFraktalerText(const Scene& scene, std::uint32_t iterations);

bool isXaos(std::string_view text);
Place parseXaos(std::string_view text);

bool isUltraFractalGradient(std::string_view text);
std::vector<Palette> parseUltraFractalGradients(std::string_view text);

bool isGimp(std::string_view text);
Palette parseGimp(std::string_view text);

/// Red, green and blue on each line; whatever follows them is a comment.
std::vector<Pixel> parseColourLines(const std::vector<std::string_view>& lines);
void checkStopCount(std::size_t count);

/// Opens the file and puts its path before the message of any InputError.
void readNamingFile(const QString& path, const std::function<void(QFile&)>& read);
/// The rest of the file, which must be within the limit.
std::string readLimitedText(QIODevice& file);

std::string_view trimmed(std::string_view text);
/// The parts between separators, trimmed, without the empty ones.
std::vector<std::string_view> partsOf(std::string_view text, std::string_view separators);
/// Part of a file, short and printable enough for a message.
std::string excerpt(std::string_view text);

// These throw InputError, and call the value `what`.
double parseNumber(std::string_view text, std::string_view what);
double checkedRange(double value, double least, double most, std::string_view what);
std::uint32_t checkedIterations(double value, std::string_view what);
void checkLook(const Look& look);
unsigned parseChannel(std::string_view text, std::string_view what);

/// Kalles Fraktaler and Fraktaler 3 both show a height of 4 / zoom.
std::string spanOfZoom(std::string_view zoom);
/// The shortest text that gives this span back.
std::string zoomOfSpan(std::string_view span);

/// Negates without making "-0".
inline double opposite(double degrees) {
    return 0 - degrees;
}

[[noreturn]] void refuseFormula(std::string_view formula);

}  // namespace mandelscope
