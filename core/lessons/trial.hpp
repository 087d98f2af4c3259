#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "core/lessons/findings.hpp"
#include "core/lessons/lesson.hpp"

namespace mandelscope {

/// One form of a lesson, to be run on one device.
struct Trial {
    std::string definition;
    Code code;
    std::string baseline;
    std::string platform;
    std::string model;
    bool simulated = false;  ///< On the small input, under Oclgrind.
};

enum class Outcome : std::uint8_t {
    Right,
    RightByLuck,
    Wrong,
    Overrun,
    BuildError,
    BadLaunch,
    Refused,
    Crash,
    Timeout,
    OutOfMemory
};

inline constexpr std::array<Named<Outcome>, 10> outcomeNames{{
    {Outcome::Right, "right", "Right"},
    {Outcome::RightByLuck, "right-by-luck", "Right by luck"},
    {Outcome::Wrong, "wrong", "Wrong"},
    {Outcome::Overrun, "overrun", "Wrote past the end"},
    {Outcome::BuildError, "build-error", "Does not build"},
    {Outcome::BadLaunch, "bad-launch", "Bad launch"},
    {Outcome::Refused, "refused", "Refused by the driver"},
    {Outcome::Crash, "crash", "Crashed"},
    {Outcome::Timeout, "timeout", "Never finished"},
    {Outcome::OutOfMemory, "out-of-memory", "Out of memory"},
}};

inline std::string_view titleOf(Outcome outcome) {
    return outcomeNames.at(static_cast<std::size_t>(outcome)).description;
}

/// The fastest of several runs.
struct Measurement {
    double size = 0;  ///< The sweep's value.
    double seconds = 0;
    double bytes = 0;
};

struct TrialResult {
    Outcome outcome = Outcome::Right;
    std::string detail;  ///< What was seen, in a sentence or two.
    std::vector<Finding> findings;
    std::string output;  ///< From printf, the compiler and the driver.
    std::vector<Measurement> times;
    std::size_t kernelGroupLimit = 0;
    std::size_t deviceGroupLimit = 0;
    std::size_t resultBytes = 0;  ///< Of the result's buffers on all the devices.

    /// The rectangle that the lesson shows, row after row. NaN stands where nothing was written.
    int width = 0;
    std::vector<double> got;
    std::vector<double> expected;  ///< Empty unless the result itself is shown.
    std::vector<double> owners;    ///< Which device's data each holds; empty for one device.

    [[nodiscard]] bool correct() const {
        return outcome == Outcome::Right || outcome == Outcome::RightByLuck;
    }
};

/// Told when kernels start and when they have ended, so that a watcher can time them.
using KernelWatch = std::function<void(bool running)>;

/// Builds, launches and compares with the host, with no safety net: it may crash or never return, so
/// call it in a process of its own. Throws only if the device is not there.
TrialResult runTrial(const Trial& trial, const KernelWatch& watch);

}  // namespace mandelscope
