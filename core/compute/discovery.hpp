#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/compute/device_info.hpp"

namespace mandelscope {

struct NativeDevice;

struct FoundDevice {
    DeviceInfo info;
    std::shared_ptr<const NativeDevice> native;
    std::string busAddress;  ///< Empty unless the driver tells it.
    unsigned vendorId = 0;
};

inline constexpr std::string_view noDeviceAdvice =
    "No OpenCL device was found. Install a driver: on Debian or Ubuntu, 'sudo apt install pocl-opencl-icd' "
    "runs on any CPU; for a GPU, add nvidia-opencl-icd, intel-opencl-icd or mesa-opencl-icd. If PoCL is "
    "installed, check that its cache folder (POCL_CACHE_DIR, or ~/.cache/pocl) can be written.";

/// Lets `findDevices` decide: a lone device is split, so that there is always a split to see.
inline constexpr int automaticParts = 0;

/// Every device of every platform, numbered after each CPU has been cut into `cpuParts` sub-devices.
/// Throws InputError if a CPU cannot be cut into that many. May take a second, so not for the GUI thread.
std::vector<FoundDevice> findDevices(int cpuParts = automaticParts);

/// Marks simulators, and hardware that an earlier driver already offers, as not used by default.
void markRedundantDevices(std::vector<FoundDevice>& devices);

}  // namespace mandelscope
