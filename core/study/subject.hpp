#pragma once

#include <functional>
#include <string>

#include "core/schedule/job.hpp"
#include "core/study/plan.hpp"

namespace mandelscope {

/// A study's workload, with its input made and ready to be timed again and again.
struct Subject {
    /// "a frame of 960 × 540 pixels, with up to 1000 iterations"
    std::string description;
    /// A piece size of 0 is the usual one.
    std::function<RunReport(const RunOptions& options, int pieceSize)> run;
};

/// A shrunken frame needs about as many tiles as the whole one, or there would be little to share.
RenderSettings scaledDown(RenderSettings settings, Size whole, Size shrunken);

/// It holds on to the job. A frame is shrunk so that no device alone needs much more than `allowance`.
Subject makeSubject(Job& job, const StudyPlan& plan, std::optional<Duration> allowance);

}  // namespace mandelscope
