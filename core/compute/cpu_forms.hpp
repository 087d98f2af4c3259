#pragma once

#include "core/compute/device_info.hpp"

namespace mandelscope {

/// Whether a kernel should give each work-item a long run of the work, as suits a CPU. llvmpipe is a CPU too,
/// but it ends a work-item's loops after 65,535 rounds in all, and reports nothing.
inline bool wantsCpuForms(const DeviceInfo& device) {
    return device.isCpu() && !device.model.starts_with("llvmpipe");
}

}  // namespace mandelscope
