#pragma once

#include <cstddef>
#include <span>
#include <stop_token>
#include <vector>

#include "core/fractal/field/kernel_interface.hpp"

namespace mandelscope {

/// A reference orbit and its table of skips, in one number format, as kernels/fractal/deep.cl reads them.
/// It does not depend on the view, so every frame near the reference can use it.
template <typename Real>
struct ReferenceTable {
    std::vector<kernel_interface::OrbitPoint<Real>> orbit;
    std::vector<BasicWide<Real>> wideOrbit;
    std::vector<kernel_interface::Skip<Real>> skips;
    std::vector<kernel_interface::Reach> reaches;

    /// Throws Cancelled once `stop` is requested.
    ReferenceTable(std::span<const Wide> points, const std::stop_token& stop);

    /// In bytes. Each part is one buffer on a device.
    [[nodiscard]] std::size_t largestPart() const {
        return std::max({std::span(orbit).size_bytes(), std::span(wideOrbit).size_bytes(),
                         std::span(skips).size_bytes(), std::span(reaches).size_bytes()});
    }
};

extern template struct ReferenceTable<float>;
extern template struct ReferenceTable<double>;

}  // namespace mandelscope
