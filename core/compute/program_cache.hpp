#pragma once

// Private to core/compute.

#include <map>
#include <string>

#include "core/compute/device_info.hpp"
#include "core/compute/kernel.hpp"
#include "core/compute/opencl.hpp"

namespace mandelscope {

/// The programs and kernels built for one device. Drivers keep their own caches on disk.
class ProgramCache {
public:
    ProgramCache(cl::Context context, cl::Device device, DeviceInfo info);

    /// Null until `build` has made it.
    [[nodiscard]] const Kernel* find(const KernelSpec& spec) const;
    /// Throws DeviceError with the compiler's log.
    const Kernel& build(const KernelSpec& spec);

private:
    [[nodiscard]] std::string optionsFor(const KernelSpec& spec) const;

    cl::Context context_;
    cl::Device device_;
    DeviceInfo info_;
    std::map<std::string, cl::Program> programs_;
    std::map<std::string, Kernel> kernels_;
};

}  // namespace mandelscope
