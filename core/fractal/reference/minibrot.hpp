#pragma once

#include <cstdint>
#include <optional>

#include "core/fractal/field/request.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

struct Minibrot {
    View view;  ///< Centred on its nucleus and framing it, in the orientation of the view searched.
    std::uint32_t period = 0;
};

/// The copy of the set with the lowest period near the middle of the frame, leaving out bulbs and one
/// that is plainly visible already. Empty if none is found with a period up to the frame's iteration limit.
std::optional<Minibrot> findMinibrot(Job& job, const FrameSpec& frame);

}  // namespace mandelscope
