#pragma once

#include <stop_token>
#include <string_view>
#include <vector>

#include "core/compute/device_info.hpp"
#include "core/lessons/trial.hpp"

namespace mandelscope {

/// A form of a lesson, with its code as the learner has it. The window and the command line both run these.
struct Attempt {
    Form form;
    Code code;

    [[nodiscard]] bool edited() const { return code != form.code; }
};

inline constexpr std::string_view gpuWarning =
    "A broken or edited kernel can hang a GPU, and ending its process does not free it: the screen may "
    "freeze until the driver resets, or until you restart.";

bool anyIsRisky(const Lesson& lesson, const std::vector<Attempt>& attempts);

/// Whether they are the same device, or parts of it, under one driver.
bool isSameHardware(const DeviceInfo& one, const DeviceInfo& other);
/// "CPU: its model (its driver)"
std::string hardwareName(const DeviceInfo& device);

/// A CPU for risky code, otherwise a GPU; failing that, the first. Throws if there is no device.
DeviceInfo defaultLessonDevice(const std::vector<DeviceInfo>& devices, bool risky);

// These wait for a child process. They throw Cancelled, or std::runtime_error if there can be no result.

/// Runs on the whole of the device's hardware, even if `device` is a part of it.
TrialResult runAttempt(const Lesson& lesson, const Attempt& attempt, const DeviceInfo& device,
                       const std::stop_token& stop = {});

/// Runs on the small input under Oclgrind. Empty only if it ran to its end and nothing was found.
std::vector<Finding> checkAttempt(const Lesson& lesson, const Attempt& attempt,
                                  const std::stop_token& stop = {});

}  // namespace mandelscope
