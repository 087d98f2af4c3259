#include "core/fractal/plan/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/reduction/count_statistics.hpp"

namespace mandelscope {
namespace {

constexpr std::uint32_t lowestLimit = 1000;

// 1, 2 or 5 times a power of ten: easy to read, and steady from one frame to the next.
std::uint32_t roundLimitUp(double wanted) {
    for (std::uint64_t decade = lowestLimit; decade < mostIterations; decade *= 10) {
        for (const std::uint64_t step : {1, 2, 5}) {
            if (static_cast<double>(decade * step) >= std::min<double>(wanted, mostIterations))
                return static_cast<std::uint32_t>(decade * step);
        }
    }
    return mostIterations;
}

// Enough pixels to see one in a thousand. The stride shares no factor with the width, so that it
// visits every column.
SharedCounts sampleOf(const CountGrid& counts) {
    constexpr std::size_t mostSamples = 16384;
    const std::span<const Count> cells = counts.cells();
    std::size_t stride = std::max<std::size_t>(1, divideRoundingUp(cells.size(), mostSamples));
    while (std::gcd(stride, std::max(counts.size().width, 1)) != 1) ++stride;
    auto sample = std::make_shared<std::vector<Count>>(divideRoundingUp(cells.size(), stride));
    for (std::size_t i = 0; i < sample->size(); ++i) (*sample)[i] = cells[i * stride];
    return sample;
}

CountSummary summaryOf(const CountStatistics& statistics) {
    const auto shareOf = [&](std::size_t pixels) {
        return static_cast<double>(pixels) / static_cast<double>(std::max<std::size_t>(statistics.pixels, 1));
    };
    CountSummary summary{shareOf(statistics.escaped), shareOf(statistics.undecided),
                         shareOf(statistics.escapedLate)};
    if (statistics.escaped == 0) return summary;
    summary.nearlyHighest = statistics.quantile(0.999);
    for (int knot = 0; knot <= 128; ++knot)
        summary.quantiles.counts.push_back(statistics.quantile(knot / 128.0));
    return summary;
}

CountSummary summariseOn(Job& job, const std::vector<int>& devices, const CountGrid& counts,
                         std::uint32_t limit) {
    const SharedCounts sample = sampleOf(counts);
    return summaryOf(countStatistics(job, sample, limit, binsFollowing(*sample, limit),
                                     {.devices = devices, .startTogether = false, .rehearsal = true}));
}

}  // namespace

CountSummary summarise(Job& job, const CountGrid& counts, std::uint32_t limit) {
    const std::vector<int> ready = devicesReadyForStatistics(job);
    if (!ready.empty()) return summariseOn(job, ready, counts, limit);
    const HostSpan span = job.traceHost("statistics");
    const SharedCounts sample = sampleOf(counts);
    return summaryOf(countStatisticsOnHost(*sample, limit, binsFollowing(*sample, limit)));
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
        const CountSummary summary = summariseOn(job, settings.devices, counts, frame.iterations);
        const std::uint32_t better = iterations.value_or(betterLimit(summary, frame.iterations, view));
        if (better <= frame.iterations) return {better, ColourRange::fittedTo(summary.quantiles), reference};
        frame.iterations = better;
    }
}

}  // namespace mandelscope
