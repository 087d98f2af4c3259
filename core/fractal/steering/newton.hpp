#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/fractal/view/exact.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

/// A function of a point of the view's plane, good to a move of 2^log2Finest. Empty where the orbit escapes.
using Residual = std::function<std::optional<ExactPoint>(const ExactPoint& point, double log2Finest)>;

/// Newton's method, from a guess in the view. Each round about doubles the digits that are right, and works
/// in no more than it can use. It can be asked to go on to more.
class Newton {
public:
    /// `what` is for the job's stage: "period 12".
    Newton(View view, ExactPoint guess, Residual residual, std::string what);

    /// False if it does not settle within the view.
    bool refine(Job& job, double log2Wanted);
    [[nodiscard]] const ExactPoint& root() const { return point_; }

private:
    /// How far it moved.
    std::optional<Wide> takeRound(double log2Finest, double log2Wanted);

    View view_;
    ExactPoint point_;
    Residual residual_;
    std::string what_;
    double log2Scale_;
    double log2Error_;  ///< An estimate.
    int rounds_ = 0;
};

}  // namespace mandelscope
