#pragma once

#include <stop_token>

#include "core/convolution/request.hpp"

namespace mandelscope::convolution {

/// Runs one of the host's variants into a plane of the result's size. Returns the number of threads.
int convolveOnHost(const Plane& source, Plane& result, const Request& request,
                   const std::stop_token& stop = {});

}  // namespace mandelscope::convolution
