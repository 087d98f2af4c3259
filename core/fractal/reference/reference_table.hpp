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
};

extern template struct ReferenceTable<float>;
extern template struct ReferenceTable<double>;

}  // namespace mandelscope
