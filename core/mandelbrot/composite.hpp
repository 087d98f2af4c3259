#pragma once

#include <span>
#include <vector>

#include "core/mandelbrot/picture.hpp"

namespace mandelscope {

struct Tint {
    Pixel colour = 0;
    double strength = 0;
};

/// A picture, and where it lies on the screen.
struct Layer {
    const Picture* picture = nullptr;
    PixelMap fromScreen;
    std::vector<Tint> tints;  ///< One for each of its tiles, or none at all.
};

/// Fills `screen` from the topmost layer that has a tile at each pixel. Layers are listed from the bottom
/// up; the first is complete, and its edges are stretched over whatever no layer reaches.
/// It goes row by row and writes each pixel once: drawn tile by tile, a frame spends its time on cache misses.
void composite(std::span<const Layer> layers, bool outlineDevices, PixelGrid& screen);

}  // namespace mandelscope
