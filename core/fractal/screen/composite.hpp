#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/fractal/screen/picture.hpp"

namespace mandelscope {

struct Tint {
    Pixel colour = 0;
    double strength = 0;
};

/// A picture, and where it lies on the screen.
struct PlacedPicture {
    const Picture* picture = nullptr;
    PixelMap fromScreen;
    std::vector<Tint> tints;  ///< One for each of its tiles, or none at all.
};

/// Each tile in its device's colour.
std::vector<Tint> ownerTints(const Picture& picture);

using ShowStrip = std::function<void(GridView<Pixel> pixels, const Rect& where)>;

/// Composes an area of the screen from the topmost layer that has a tile at each pixel. Layers are listed
/// from the bottom up; the first is complete, and its edges are stretched over whatever no layer reaches. It
/// works in strips that fit a core's cache: drawn tile by tile, a frame spends its time waiting for memory.
void composite(std::span<const PlacedPicture> layers, bool outlineDevices, const Rect& area,
               const ShowStrip& show);

}  // namespace mandelscope
