#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/colour/device_colours.hpp"
#include "core/fractal/screen/picture.hpp"

namespace mandelscope {

/// A picture, and where it lies on the screen.
struct PlacedPicture {
    const Picture* picture = nullptr;
    PixelMap fromScreen;
    std::vector<Dye> dyes;  ///< One for each of its tiles, or none at all.
};

/// Each tile in its device's colour.
std::vector<Dye> ownerDyes(const Picture& picture);

/// Asks for an outline round each slice, which is the connected ground of one device.
struct SliceMarks {
    int pictureHeight = 0;
    Rect numbered;  ///< The part of the screen whose slices get their device's number.
};

using ShowStrip = std::function<void(GridView<Pixel> pixels, const Rect& where)>;

/// Composes an area of the screen from the topmost layer that has a tile at each pixel. Layers are listed
/// from the bottom up; the first is complete, and its edges are stretched over whatever no layer reaches. It
/// works in strips that fit a core's cache: drawn tile by tile, a frame spends its time waiting for memory.
/// With several `cores`, each composes a band, and `show` gets them all at once.
void composite(std::span<const PlacedPicture> layers, const std::optional<SliceMarks>& marks,
               const Rect& area, const ShowStrip& show, std::size_t cores = 1);

}  // namespace mandelscope
