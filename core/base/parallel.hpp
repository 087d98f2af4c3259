#pragma once

#include <cstddef>
#include <functional>

namespace mandelscope {

/// Calls `body` for 0 to `count` - 1 on up to `threads` of the host's cores, and waits.
/// For the light work around kernels: copying and colouring. Rethrows the first exception.
void forEachInParallel(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& body);

}  // namespace mandelscope
