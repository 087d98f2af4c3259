#pragma once

#include <exception>
#include <stdexcept>
#include <string>
#include <utility>

namespace mandelscope {

/// The request is at fault, not the machine. The message names the value and the limit.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One device is at fault. The engine sets it aside and gives its work to the others.
class DeviceError : public std::runtime_error {
public:
    explicit DeviceError(const std::string& message, std::string buildLog = {})
        : std::runtime_error(message), buildLog_(std::move(buildLog)) {}

    [[nodiscard]] const std::string& buildLog() const { return buildLog_; }

private:
    std::string buildLog_;
};

/// Unwinds work that nobody wants any more.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

}  // namespace mandelscope
