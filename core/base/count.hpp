#pragma once

#include <cstdint>

#include "core/base/grid.hpp"

namespace mandelscope {

/// What a pixel of the fractal holds. The fraction is kept apart so that it survives any iteration number.
struct Count {
    std::uint32_t iteration = 0;  ///< The first at which |z| > 256; 0 if there was none.
    float fraction = 0;           ///< For a point that did not escape: how many iterations it was followed.

    [[nodiscard]] bool escaped() const { return iteration != 0; }
    /// n + 1 - log2(ln|z| / ln 256), or -1 if the point did not escape.
    [[nodiscard]] double smooth() const { return escaped() ? iteration + static_cast<double>(fraction) : -1; }
    /// The iterations that the pixel cost, skipped ones included.
    [[nodiscard]] double iterations() const { return escaped() ? iteration : static_cast<double>(fraction); }
    /// Neither escaped nor shown to be inside: a higher limit might change it.
    [[nodiscard]] bool undecidedAt(std::uint32_t limit) const {
        return !escaped() && fraction >= static_cast<float>(limit);
    }
    bool operator==(const Count&) const = default;
};

using CountGrid = Grid<Count>;

}  // namespace mandelscope
