#pragma once

#include <string_view>

#include <QString>

#include "core/colour/palette.hpp"

namespace mandelscope {

/// Whether the extension is .map or .kfp, of files that hold colours and no place worth opening.
bool isPaletteFile(const QString& path);

/// Fractint's .map, Kalles Fraktaler's .kfp or .kfr, or one of our locations. Throws InputError.
Palette parsePalette(std::string_view text);
/// Also from a PNG that carries one of those. An imported palette takes its file's name.
Palette readPalette(const QString& path);

}  // namespace mandelscope
