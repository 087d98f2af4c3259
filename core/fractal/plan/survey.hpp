#pragma once

#include <cstdint>
#include <optional>

#include "core/fractal/plan/renderer.hpp"
#include "core/fractal/shade/colour_range.hpp"

namespace mandelscope {

/// What the automatic iteration limit and the colours need to know of a picture. Shares are of all pixels.
struct CountSummary {
    double escaped = 0;
    double undecided = 0;      ///< Stopped by the limit.
    double escapedLate = 0;    ///< In the upper half of the limit.
    double nearlyHighest = 0;  ///< The count that one escaped pixel in a thousand exceeds.
    Quantiles quantiles;
};

/// Reduces a sample of the counts on the devices. Until `rehearseCountStatistics` has built their
/// kernel the host stands in, with the same result, so that no frame waits for a compiler.
CountSummary summarise(Job& job, const CountGrid& counts, std::uint32_t limit);

/// A limit to start from where nothing is known.
std::uint32_t firstGuessAtLimit(const View& view);

/// Higher if raising the limit would change the picture, lower if much of it is wasted, otherwise the same.
std::uint32_t betterLimit(const CountSummary& summary, std::uint32_t limit, const View& view);

/// Whatever is automatic about a picture, settled.
struct Survey {
    std::uint32_t iterations = 0;
    ColourRange range;
    Duration reference{};  ///< Spent on the reference orbit meanwhile.
};

/// Looks at a small copy of the picture. The answer depends on the view and the picture's shape
/// alone, so the bands of a poster agree, and so do two runs.
Survey survey(Job& job, Renderer& renderer, const View& view, Size size,
              std::optional<std::uint32_t> iterations, const RenderSettings& settings);

}  // namespace mandelscope
