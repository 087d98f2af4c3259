#pragma once

#include <string>

#include <fmt/core.h>

namespace mandelscope {

/// The shortest text that reads back as this value and not as an integer: "30.0", "1e+20".
/// {fmt}'s own way to ask for that gives "30." in some versions, which is not TOML.
inline std::string floatText(double value) {
    const std::string text = fmt::format("{}", value);
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

}  // namespace mandelscope
