#include "core/mandelbrot/survey.hpp"

#include <algorithm>
#include <cmath>

namespace mandelscope {
namespace {

constexpr std::uint32_t lowestLimit = 1000;

// 1, 2 or 5 times a power of ten: easy to read, and steady from one frame to the next.
std::uint32_t roundLimitUp(double wanted) {
    for (double decade = lowestLimit; decade < mostIterations; decade *= 10) {
        for (const double step : {1, 2, 5}) {
            if (decade * step >= std::min<double>(wanted, mostIterations))
                return static_cast<std::uint32_t>(decade * step);
        }
    }
    return mostIterations;
}

}  // namespace

CountSummary summarise(Job& job, const CountGrid& counts, std::uint32_t limit) {
    const HostSpan span = job.traceHost("statistics");
    const std::size_t stride = (counts.cells().size() / 8000) | 1U;
    CountSummary summary;
    std::vector<double> escaped;
    double samples = 0;
    for (std::size_t i = 0; i < counts.cells().size(); i += stride, ++samples) {
        const Count& count = counts.cells()[i];
        if (count.escaped()) escaped.push_back(count.smooth());
        summary.undecided += count.undecidedAt(limit) ? 1 : 0;
        summary.escapedLate += count.iteration > limit / 2 ? 1 : 0;
    }
    summary.escaped = static_cast<double>(escaped.size()) / samples;
    summary.undecided /= samples;
    summary.escapedLate /= samples;
    if (escaped.empty()) return summary;
    std::ranges::sort(escaped);
    const Quantiles all{escaped};
    summary.nearlyHighest = all.at(0.999);
    for (int knot = 0; knot <= 128; ++knot) summary.quantiles.counts.push_back(all.at(knot / 128.0));
    return summary;
}

std::uint32_t firstGuessAtLimit(const View& view) {
    return roundLimitUp(-40 * view.log2Span());
}

std::uint32_t betterLimit(const CountSummary& summary, std::uint32_t limit, const View& view) {
    constexpr double noticeable = 0.002;
    if (summary.undecided > noticeable) {
        if (summary.escapedLate > noticeable) return roundLimitUp(2.0 * limit);
        // Nothing has escaped yet. That may go on for ever, as on the rim of the set, so give up at some
        // point.
        const bool blind = summary.escaped < noticeable && summary.undecided > 0.5;
        if (blind) return limit < 500.0 * firstGuessAtLimit(view) ? roundLimitUp(4.0 * limit) : limit;
    }
    if (summary.escaped < noticeable) return limit;
    return std::min(limit, roundLimitUp(4 * summary.nearlyHighest));
}

Survey survey(Job& job, Renderer& renderer, const View& view, Size size,
              std::optional<std::uint32_t> iterations, const RenderSettings& settings) {
    constexpr double pixels = 128 * 96;
    const double aspect = static_cast<double>(size.width) / size.height;
    const int height = std::max(1, static_cast<int>(std::lround(std::sqrt(pixels / aspect))));
    FrameSpec frame{view,
                    {std::max(1, static_cast<int>(std::lround(height * aspect))), height},
                    iterations.value_or(firstGuessAtLimit(view))};
    RenderSettings quick = settings;
    quick.strategy = Strategy::Adaptive;
    quick.tileSize = 32;
    CountGrid counts(frame.size);
    Duration reference{};
    while (true) {
        reference += renderer.render(job, frame, quick, counts, 0, {.rehearsal = true}).reference;
        const CountSummary summary = summarise(job, counts, frame.iterations);
        const std::uint32_t better = iterations.value_or(betterLimit(summary, frame.iterations, view));
        if (better <= frame.iterations) return {better, ColourRange::fittedTo(summary.quantiles), reference};
        frame.iterations = better;
    }
}

}  // namespace mandelscope
