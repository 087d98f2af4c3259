#pragma once

#include "core/convolution/forms.hpp"

namespace mandelscope::convolution {

/// The forms for a device like `kind`, in groups small enough for the kernels as this device builds them.
std::vector<Form> formsThatFit(Device& device, DeviceInfo kind, Variant variant, Size filter);

/// Runs a form on a whole small plane, as its first launch.
Plane tryForm(Device& device, const Form& form, const Plane& source, const Request& request);

/// Of the candidates that build and give right results, the fastest. Throws DeviceError if none does.
Form fastestRightForm(Device& device, const std::vector<Form>& candidates, Size filter);

/// The form that runs a variant on this device: built, checked, and remembered for the next time.
Form chosenForm(Device& device, Variant variant, Size filter);

}  // namespace mandelscope::convolution
