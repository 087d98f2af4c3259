#pragma once

// The inner loops of putting a picture on the screen. Each fills or changes a piece of one row.

#include <span>

#include "core/colour/colour_map.hpp"

namespace mandelscope {

/// Reads `source` along a line: at `from`, `from + step` and so on. Beyond its edges, they are repeated.
void sampleNearest(const PixelGrid& source, Point from, Point step, std::span<Pixel> target);
/// The same, between the four nearest pixels.
void sampleSmoothly(const PixelGrid& source, Point from, Point step, std::span<Pixel> target);

/// Moves the pixels toward `colour`, by a strength from 0 to 1.
void blend(std::span<Pixel> pixels, Pixel colour, double strength);

}  // namespace mandelscope
