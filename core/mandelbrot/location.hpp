#pragma once

#include <cstdint>
#include <optional>

#include "core/colour/colouring.hpp"
#include "core/mandelbrot/view.hpp"

namespace mandelscope {

/// Everything that decides what a picture looks like, whatever its size and whichever devices draw it.
struct Location {
    View view;
    std::optional<std::uint32_t> iterations;  ///< Automatic if empty.
    Colouring colouring;
    /// How the colours lay when the place was seen. If empty, they are fitted afresh.
    std::optional<ColourRange> range;
};

}  // namespace mandelscope
