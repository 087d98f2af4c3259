#include "core/fractal/plan/resolve.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/fractal/reference/follower.hpp"

namespace mandelscope {
namespace {

constexpr std::uint32_t lowestLimit = 1000;
/// A share of the picture.
constexpr double noticeable = 0.002;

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

/// Nothing has escaped yet, so the picture gives no hint of how much more it needs.
bool isBlind(const CountSummary& summary) {
    return summary.escaped < noticeable && summary.undecided > 0.5;
}

/// Higher if raising the limit would change the picture, lower if much of it is wasted, otherwise the same.
std::uint32_t betterLimit(const CountSummary& summary, std::uint32_t limit, const View& view) {
    if (summary.undecided > noticeable && summary.escapedLate > noticeable) return roundLimitUp(2.0 * limit);
    if (isBlind(summary) && limit < 500.0 * firstGuessAtLimit(view)) return roundLimitUp(4.0 * limit);
    if (summary.escaped < noticeable) return limit;
    return std::min(limit, roundLimitUp(4 * summary.nearlyHighest));
}

struct CentreProbe {
    std::uint32_t steps = 0;
    bool escaped = false;
};

// One point takes no memory, so it can be followed much further than a picture. On the set's very rim it
// would go on for ever: so it gets a few seconds' worth of steps, counted so that every machine agrees.
CentreProbe followCentre(Job& job, const View& view) {
    const HostSpan span = job.traceHost("search for a limit");
    const std::string stage = job.stage();
    job.setStage("Searching for a limit");
    const mpfr_prec_t bits = bitsFor(view.formula(), view.log2FinestSpan());
    const auto most =
        static_cast<std::uint32_t>(4e7 / std::pow(std::max(1.0, static_cast<double>(bits) / 256), 1.5));
    Follower orbit(view.formula(), centreOf(view, bits), view.log2FinestSpan());
    CentreProbe probe;
    while (probe.steps < most && !probe.escaped) {
        probe.escaped = !orbit.advanceTo(std::min(most, probe.steps + most / 200 + 1), job);
        probe.steps = orbit.state().n;
        job.setProgress(static_cast<double>(probe.steps) / most);
    }
    job.setStage(stage);
    return probe;
}

}  // namespace

Scene Resolved::keptIn(Scene scene) const {
    scene.range = range;
    scene.resolvedLimit = scene.iterations || !warning.empty() ? std::nullopt : std::optional(limit);
    return scene;
}

std::uint32_t firstGuessAtLimit(const View& view) {
    return roundLimitUp(-40 * view.log2Span());
}

std::optional<Resolved> alreadyResolved(const Scene& scene) {
    if (!scene.limit() || !scene.range ||
        (scene.look.usesHistogram() && scene.range->quantiles.counts.empty()))
        return std::nullopt;
    return Resolved{*scene.limit(), *scene.range};
}

Resolved resolve(Job& job, const Scene& scene, const std::optional<Resolved>& before,
                 const Surveyor& surveyor) {
    Resolved resolved{.limit =
                          scene.limit().value_or(before ? before->limit : firstGuessAtLimit(scene.view))};
    CountSummary summary = surveyor.look(resolved.limit);
    while (!scene.limit()) {
        std::uint32_t better = betterLimit(summary, resolved.limit, scene.view);
        // A picture that is mostly black only because the limit is too low is not worth showing.
        if (better > resolved.limit && summary.undecided <= 0.2) surveyor.showMeanwhile(summary);
        if (better == resolved.limit && isBlind(summary) && !scene.view.formula().own) {
            surveyor.showMeanwhile(summary);
            const CentreProbe centre = followCentre(job, scene.view);
            if (centre.escaped) better = std::max(better, roundLimitUp(1.1 * centre.steps));
            if (!centre.escaped) {
                resolved.warning = fmt::format(
                    "Nothing in this picture escapes within {} iterations, nor does its centre within {}. It "
                    "may lie on the rim of the set; if not, give a higher iteration limit.",
                    resolved.limit, centre.steps);
            }
        }
        if (better <= std::exchange(resolved.limit, better)) break;
        summary = surveyor.look(better);
    }

    constexpr double depthOfDoubles = -34;
    if (scene.view.formula().own && scene.view.log2FinestSpan() < depthOfDoubles)
        resolved.warning =
            "A formula of your own is computed in plain doubles, and this view is too deep for them.";

    if (scene.range) {
        resolved.range = *scene.range;
        if (resolved.range.quantiles.counts.empty()) resolved.range.quantiles = summary.quantiles;
    } else {
        resolved.range =
            before ? before->range.following(summary.quantiles) : ColourRange::fittedTo(summary.quantiles);
    }
    return resolved;
}

Resolved resolve(Job& job, Renderer& renderer, const Scene& scene, Size size,
                 const RenderSettings& settings) {
    const auto look = [&](std::uint32_t limit) {
        return survey(job, renderer, {scene.view, size, limit}, settings);
    };
    return resolve(job, scene, std::nullopt, {look});
}

}  // namespace mandelscope
