#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/fractal/reference/reference_orbit.hpp"

namespace mandelscope {

/// A part of a picture, and the reference that its pixels are measured from.
struct Region {
    Point anchor;  ///< Its middle, in the picture's pixels.
    Wide anchorFromReference;
    Reference reference;
};

/// The one that a tile lies in or, after a pan, lies mostly in.
const Region& regionOf(const Rect& tile, std::span<const Region> regions);

/// Keeps reference orbits from frame to frame. Use it from one job at a time.
class References {
public:
    /// The regions that cover `area` of the frame, with tables in these formats. One serves all of the frame,
    /// unless it is wider than floats allow. A new reference for that one lies at `focus`, or else its
    /// centre.
    std::vector<Region> prepare(Job& job, const FrameSpec& frame, const Rect& area,
                                std::optional<Point> focus, bool floats, bool doubles);

private:
    std::vector<std::unique_ptr<ReferenceOrbit>> orbits_;
};

}  // namespace mandelscope
