#pragma once

#include <functional>

#include "core/compute/discovery.hpp"
#include "core/lessons/formula.hpp"
#include "core/lessons/trial.hpp"
#include "core/trace/clock.hpp"

namespace mandelscope {

/// Measurements of the program's own, which a speed lesson may set its kernels against.
enum class Baseline : std::uint8_t { CopyCeiling, OpenMpTaps, OpenMpPixels };

inline constexpr std::array<Named<Baseline>, 3> baselineNames{{
    {Baseline::CopyCeiling, "copy-ceiling"},
    {Baseline::OpenMpTaps, "openmp-taps"},
    {Baseline::OpenMpPixels, "openmp-pixels"},
}};

/// Adds its measurement at these sizes to `result`.
void runBaseline(Baseline baseline, const Problem& problem, const Scope& sizes, const FoundDevice& device,
                 TrialResult& result);

/// Kernels and baselines are timed alike: the fastest of at least three runs, and more if they are short.
Duration fastestRun(const std::function<Duration()>& run);
Measurement measurementOf(const Problem& problem, const Scope& sizes, Duration time);

}  // namespace mandelscope
