#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/compute/kernel.hpp"
#include "core/lessons/formula.hpp"

namespace mandelscope {

enum class ReadCall : std::uint8_t { Buffer, Rectangle, Map };
enum class Deal : std::uint8_t { Fixed, Queue };

/// Rows of the result, from a device's buffer to the host's array. All in elements.
struct ReadBack {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t width = 0;
    std::size_t rows = 1;
    std::size_t fromPitch = 0;
    std::size_t toPitch = 0;
};

/// One call of the kernel, and the reading back of what it wrote.
struct Step {
    /// A string names a buffer.
    using Argument = std::variant<std::string, LocalBytes, std::int32_t, float>;

    std::vector<std::size_t> offset;
    std::vector<std::size_t> global;
    std::vector<std::size_t> group;  ///< Empty leaves it to the driver.
    std::vector<Argument> arguments;
    ReadBack read;
};

/// The host's side of an experiment. Nothing is checked against a device: mistakes must reach the driver.
struct Launch {
    /// Throws InputError.
    static Launch parse(std::string_view text);

    /// The numbers for one slice. The result has `onHost` elements, and `onDevice` on a device.
    [[nodiscard]] Step step(Scope scope, std::size_t slice, std::size_t onDevice, std::size_t onHost) const;

    std::string kernel;
    std::map<std::string, std::string> sizes;
    std::map<std::string, std::string> defines;
    std::vector<std::string> offset;
    std::vector<std::string> global;
    std::vector<std::string> group;
    std::vector<std::string> arguments;
    std::string result;  ///< If it is not the problem's.

    std::size_t devices = 1;
    std::string slices;
    Deal deal = Deal::Fixed;
    double slowdown = 1;      ///< Simulated, for the last device.
    std::string deviceCount;  ///< Of the result's buffer on each device, if it is not the whole.
    ReadCall readCall = ReadCall::Buffer;
    std::map<std::string, std::string> read;
};

}  // namespace mandelscope
