#pragma once

#include "core/compute/device.hpp"

namespace mandelscope::convolution {

// A GPU moves pinned memory at the full speed of its bus. Any other memory, its driver first copies
// on a single core. So these make that copy themselves, on several cores, if the transfer is large.

void writeThroughPinned(Device& device, const Buffer& to, std::span<const std::byte> from);
void readThroughPinned(Device& device, const Buffer& from, std::span<std::byte> to);

}  // namespace mandelscope::convolution
