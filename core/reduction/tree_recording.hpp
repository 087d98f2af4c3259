#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/reduction/request.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

inline constexpr std::size_t largestRecordedGroup = 64;

struct TreeFold {
    int item = 0;  ///< The work-item that did it.
    int into = 0;
    int from = 0;
};

/// What a work-group did up to one barrier. Lines are those of the source, counted from 1.
struct TreeStep {
    std::vector<float> memory;    ///< Local memory at the barrier.
    std::vector<TreeFold> folds;  ///< None in the first step, in which every work-item loads.
    int workLine = 0;
    int barrierLine = 0;
};

struct TreeRecording {
    int device = 0;
    std::size_t elements = 0;
    std::vector<TreeStep> steps;
    float result = 0;
    std::optional<float> serialResult;  ///< Of a loop over the same elements, for a sum.
};

/// The text that the steps' lines refer to.
std::string_view reductionSource();

/// Runs one work-group of the reduction's own kernel in floats, on the first elements, and records it.
/// The group is the reduction's, or the kernel's limit if that is lower. Not for `Rung::Tuned`.
TreeRecording recordTree(Job& job, const Reduction& reduction);

}  // namespace mandelscope
