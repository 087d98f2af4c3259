#pragma once

#include <cstdint>
#include <optional>

#include "core/fractal/field/request.hpp"

namespace mandelscope {

struct OrbitState;

/// A whole period of a deep minibrot of z^2 + c, taken as one step; see kernels/fractal/laps.h.
struct Lap {
    Wide centre;  ///< The reference, in the plane in which the minibrot is the whole set.
    Wide scale;   ///< From the view's plane to that one.
    Wide shrink;  ///< From w to z.
    std::uint32_t period = 0;
    double log2Distortion = 0;  ///< How far the copy is from the whole set, in that plane.

    /// Whether it is exact enough for the frame in this format, and the limit is high enough to make it pay.
    [[nodiscard]] bool serves(const FrameSpec& frame, bool doubles) const;
};

/// For a step at which the orbit is nearer to 0 than ever before. The time before, that would have taken a
/// move of 2^log2Previous. Empty if no copy of the set is near, or only a distorted one.
std::optional<Lap> lapEndingAt(const OrbitState& state, double log2Previous);

}  // namespace mandelscope
