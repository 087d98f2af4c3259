#pragma once

// One step of a formula and its derivative, in doubles. The kernels' twin is kernels/fractal/formula.h.

#include <complex>

#include "core/fractal/formula/formula.hpp"
#include "core/fractal/view/wide.hpp"

namespace mandelscope {

std::complex<double> applyStep(FormulaStep step, std::complex<double> z, std::complex<double> c);

/// The point whose parts a step takes the absolute values of. One may be far smaller than the other, so each
/// is a real number with an exponent of its own.
struct Fold {
    Wide x;
    Wide y;
};

/// What a step makes of a small change: it is multiplied by `gain`, after being conjugated if the step
/// mirrors.
struct Tangent {
    Wide gain;
    bool mirrors = false;

    [[nodiscard]] Wide operator()(const Wide& change) const {
        return gain * (mirrors ? conjugate(change) : change);
    }
};

Tangent tangentOf(FormulaStep step, const Wide& z, const Fold& fold);

/// The factor of the change's square, which the tangent leaves out.
Wide curvatureOf(FormulaStep step, const Wide& z, const Fold& fold);

/// A map of the plane that may shear, by what it makes of 1 and of i.
struct LinearMap {
    Wide ofOne = widen(1, 0);
    Wide ofI = widen(0, 1);

    [[nodiscard]] Wide operator()(const Wide& z) const {
        return ofOne * widen(z.x, 0, z.exponent) + ofI * widen(z.y, 0, z.exponent);
    }
    /// As a real number.
    [[nodiscard]] Wide determinant() const;
    /// Only for a map whose determinant is not 0.
    [[nodiscard]] LinearMap inverse() const;
    /// log2 of the least that it makes of a unit vector, within a bit.
    [[nodiscard]] double log2LeastGain() const;
};

}  // namespace mandelscope
