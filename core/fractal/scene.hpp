#pragma once

#include <cstdint>
#include <optional>

#include "core/fractal/shade/colour_range.hpp"
#include "core/fractal/shade/look.hpp"
#include "core/fractal/view/view.hpp"

namespace mandelscope {

/// Everything that decides what a picture looks like, whatever its size and whichever devices draw it.
struct Scene {
    View view;
    std::optional<std::uint32_t> iterations;  ///< Automatic if empty.
    Look look;

    // What was automatic, as it was resolved when this view was seen. If empty, it is resolved afresh.
    std::optional<ColourRange> range;
    std::optional<std::uint32_t> resolvedLimit;

    /// The iteration limit in force, if it is known.
    [[nodiscard]] std::optional<std::uint32_t> limit() const {
        return iterations ? iterations : resolvedLimit;
    }
    /// For a change of view, after which they no longer hold.
    void forgetResolved() {
        range.reset();
        resolvedLimit.reset();
    }
};

}  // namespace mandelscope
