#pragma once

#include <stop_token>

#include <QString>

#include "core/lessons/trial.hpp"
#include "core/trace/clock.hpp"

namespace mandelscope {

struct ChildSettings {
    QString program;  ///< The running executable.
    Duration kernelLimit = std::chrono::seconds(10);
    /// For whatever lies between two kernels, such as compiling.
    Duration pauseLimit = std::chrono::seconds(90);
    std::size_t memoryLimit = std::size_t{2} << 30U;
};

/// Change them only while no trial runs.
ChildSettings& childSettings();

/// Runs the trial in a child process and waits, so not for the GUI thread. A crash or a hang is a result.
/// Throws Cancelled, or std::runtime_error if the trial could not be made. No process is left behind.
TrialResult runInChild(const Trial& trial, const std::stop_token& stop);

/// The child's side, which is `mandelscope lesson trial`.
[[noreturn]] void serveTrial();

}  // namespace mandelscope
