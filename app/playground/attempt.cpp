#include "app/playground/attempt.hpp"

#include <fmt/format.h>

#include "app/playground/child.hpp"
#include "core/compute/discovery.hpp"

namespace mandelscope {
namespace {

Trial trialOf(const Lesson& lesson, const Attempt& attempt) {
    if (const std::size_t bytes = std::max(attempt.code.kernel.size(), attempt.code.launch.size());
        bytes > mostLessonBytes)
        throw InputError(fmt::format("The code has {} KB, and the limit is 256 KB.", bytes / 1024 + 1));
    return {.definition = lesson.definition, .code = attempt.code, .baseline = attempt.form.baseline};
}

}  // namespace

bool anyIsRisky(const Lesson& lesson, const std::vector<Attempt>& attempts) {
    return std::ranges::any_of(attempts,
                               [&](const Attempt& each) { return lesson.isRisky(each.form, each.code); });
}

bool isSameHardware(const DeviceInfo& one, const DeviceInfo& other) {
    return one.platform == other.platform && one.model == other.model;
}

std::string hardwareName(const DeviceInfo& device) {
    return fmt::format("{}: {} ({})", deviceTypeNames.at(static_cast<std::size_t>(device.type)).description,
                       device.model, device.platform);
}

DeviceInfo defaultLessonDevice(const std::vector<DeviceInfo>& devices, bool risky) {
    if (devices.empty()) throw std::runtime_error(noDeviceAdvice());
    return std::ranges::min(devices, {}, [&](const DeviceInfo& device) {
        return std::pair(!device.skippedBecause.empty(), device.isCpu() != risky);
    });
}

TrialResult runAttempt(const Lesson& lesson, const Attempt& attempt, const DeviceInfo& device,
                       const std::stop_token& stop) {
    Trial trial = trialOf(lesson, attempt);
    trial.platform = device.platform;
    trial.model = device.model;
    TrialResult result = runInChild(trial, stop);
    if (result.outcome == Outcome::Right && lesson.kind == LessonKind::Mistake && attempt.form.broken &&
        !attempt.edited())
        result.outcome = Outcome::RightByLuck;
    constexpr std::size_t mostShownBytes = std::size_t{64} * 1024;
    if (result.output.size() > mostShownBytes)
        result.output.replace(mostShownBytes, std::string::npos, "\n[cut off at 64 KB]\n");
    return result;
}

std::vector<Finding> checkAttempt(const Lesson& lesson, const Attempt& attempt, const std::stop_token& stop) {
    if (!attempt.form.baseline.empty()) return {};
    Trial trial = trialOf(lesson, attempt);
    trial.simulated = true;
    const TrialResult result = runInChild(trial, stop);
    if (result.outcome == Outcome::BuildError && !result.findings.empty()) return result.findings;
    std::vector<Finding> findings = findingsInOclgrindLog(result.output);
    if (result.outcome == Outcome::Refused) {
        findings.push_back(
            {0, "launch", "On a device that allows 256 work-items in a group, " + result.detail});
    } else if (result.outcome == Outcome::BadLaunch) {
        findings.push_back({0, "launch", result.detail});
    } else if (result.outcome != Outcome::Right && result.outcome != Outcome::Wrong) {
        findings.push_back({0, "incomplete", "The check did not reach its end. " + result.detail});
    }
    return findings;
}

}  // namespace mandelscope
