#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

namespace mandelscope {

/// An array of numbers, in whichever type it came.
using Values = std::variant<std::vector<float>, std::vector<double>, std::vector<std::int32_t>,
                            std::vector<std::int64_t>>;

inline std::size_t lengthOf(const Values& values) {
    return std::visit([](const auto& typed) { return typed.size(); }, values);
}

template <typename T>
std::vector<T> convertedTo(const Values& values) {
    return std::visit([](const auto& typed) { return std::vector<T>(typed.begin(), typed.end()); }, values);
}

}  // namespace mandelscope
