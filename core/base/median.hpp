#pragma once

#include <algorithm>
#include <vector>

namespace mandelscope {

/// The middle of at least one value; between two middles, their mean.
template <typename T>
T median(std::vector<T> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace mandelscope
