#pragma once

// Skips of many steps at once, which the field calls bilinear approximations (BLA). Ours keep a square too.

#include <optional>
#include <span>

#include "core/fractal/formula/step.hpp"

namespace mandelscope {

/// d' = (a + q e) e + b c, where e is d or its conjugate. Good while log2 |d| and log2 |c| stay below their
/// reaches.
struct SkipTerms {
    Wide a;
    Wide q;
    LinearMap b;
    bool mirrors = false;
    double reachOfD = 0;
    double reachOfC = 0;
    double linearReach = 0;  ///< Of a d whose square could be dropped too, as that of c always is.
};

/// Makes skips whose dropped terms stay under a share of their result.
class SkipMaker {
public:
    SkipMaker(double log2Tolerance, bool isAnalytic)
        : log2Tolerance_(log2Tolerance), isAnalytic_(isAnalytic) {}

    [[nodiscard]] SkipTerms oneStep(FormulaStep step, const Wide& z, const Fold& fold) const;
    [[nodiscard]] SkipTerms followedBy(const SkipTerms& first, const SkipTerms& second) const;
    /// Up to 64 steps of z^2 + c in plain doubles, which is ten times as quick. Empty if those cannot hold
    /// them.
    [[nodiscard]] std::optional<SkipTerms> squaresAlong(std::span<const Wide> points) const;

private:
    double log2Tolerance_;
    bool isAnalytic_;
};

}  // namespace mandelscope
