#pragma once

// A slice is connected ground of one device. These give each its outline and its number.

#include <functional>
#include <span>
#include <vector>

#include "core/fractal/shade/pixels.hpp"

namespace mandelscope {

/// Pixels of one row that one device computed.
struct OwnedRun {
    int begin = 0;
    int end = 0;
    int device = 0;
};

/// How far an outline reaches into its slice, in a picture of this height.
int outlineWidth(int pictureHeight);

/// A dark line between the slices, and a bright one inside each, so that one of them shows on any ground and
/// without colour. `rows` has the runs of each row of `pixels`.
void drawOutlines(PixelGrid& pixels, std::span<const std::vector<OwnedRun>> rows, int width);

struct SliceNumber {
    int device = 0;
    Rect place;
};

/// One for each slice of `area` that has room for it, in the corner of its widest part.
std::vector<SliceNumber> numberSlices(const Rect& area, int pictureHeight,
                                      const std::function<int(Point)>& ownerAt);

/// `pixels` shows the picture from (`left`, `top`) on.
void drawNumber(PixelGrid& pixels, int left, int top, const SliceNumber& number);

}  // namespace mandelscope
