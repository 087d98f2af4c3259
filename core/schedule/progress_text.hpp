#pragma once

#include <string>

#include <fmt/core.h>

#include "core/schedule/job.hpp"

namespace mandelscope {

/// "Reference orbit, about 4 min left". A short wait gets only its stage.
inline std::string stageAndTimeLeft(const Progress& progress) {
    const double seconds = progress.secondsLeft.value_or(0);
    if (seconds < 3) return progress.stage;
    const std::string left = seconds < 100    ? fmt::format("{:.0f} s", seconds)
                             : seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                                              : fmt::format("{:.1f} h", seconds / 3600);
    return fmt::format("{}{}about {} left", progress.stage, progress.stage.empty() ? "" : ", ", left);
}

}  // namespace mandelscope
