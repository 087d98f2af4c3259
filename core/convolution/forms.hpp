#pragma once

#include <string>
#include <vector>

#include "core/compute/device.hpp"
#include "core/convolution/request.hpp"

namespace mandelscope::convolution {

/// One way to build and launch a kernel.
struct Form {
    KernelSpec spec;
    Size group{1, 1};  ///< Work-items in a group.
    Size block{1, 1};  ///< Pixels that a work-item holds at once.

    /// "tuned_cpu.cl, 24 × 4 blocks"
    [[nodiscard]] std::string describe() const;
};

/// The forms in which a device can run an OpenCL variant: one, or for `tuned`, those worth trying.
std::vector<Form> formsOf(Variant variant, const DeviceInfo& device, Size filter);

/// The file below kernels/ that holds a variant's code for this kind of device.
std::string sourceFileOf(Variant variant, DeviceType device);

/// The kernels' argument of the same name: see kernels/convolution/band.h.
struct Band {
    Size in;
    Size out;
    std::int32_t left = 0;
    std::int32_t top = 0;
    Size filter;
    std::int32_t border = 0;
};

Band wholeBand(Size source, const Request& request);

void launchForm(Device& device, const Form& form, const Buffer& in, const Buffer& out, const Buffer& weights,
                const Band& band);

}  // namespace mandelscope::convolution
