#pragma once

#include <array>
#include <cstddef>

#include "core/colour/palette.hpp"

namespace mandelscope {

/// A device has this colour everywhere. The set is Okabe and Ito's, which colour-blind people can
/// tell apart, with grey for its black.
constexpr Pixel deviceColour(int device) {
    constexpr std::array<Pixel, 8> colours{0xFFE69F00, 0xFF56B4E9, 0xFF009E73, 0xFFCC79A7,
                                           0xFFF0E442, 0xFF0072B2, 0xFFD55E00, 0xFF999999};
    return colours.at(static_cast<std::size_t>(device) % colours.size());
}

/// How strongly the overlay tints a tile, and how strongly it draws the outline.
inline constexpr double overlayTint = 0.16;
inline constexpr double overlayOutline = 0.75;

}  // namespace mandelscope
