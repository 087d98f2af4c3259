#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "core/reduction/request.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

enum class Summation : std::uint8_t { SerialLoop, FloatTree, Compensated, Tuned, TunedWithoutDoubles };

inline constexpr std::array<Named<Summation>, 5> summationNames{{
    {Summation::SerialLoop, "serial float loop", "On the host, one element after the other."},
    {Summation::FloatTree, "float tree", "The sequential variant."},
    {Summation::Compensated, "compensated loop", "Kahan's summation in floats, on the host."},
    {Summation::Tuned, "tuned", "In doubles where the device has them."},
    {Summation::TunedWithoutDoubles, "tuned without fp64", "In pairs of floats."},
}};

/// How each summation fares on the first `length` elements.
struct AccuracyPoint {
    struct Outcome {
        double value = 0;
        double error = 0;  ///< The value less the exact one.
    };

    std::size_t length = 0;
    double exact = 0;
    std::array<Outcome, summationNames.size()> outcomes;

    [[nodiscard]] const Outcome& of(Summation summation) const {
        return outcomes.at(static_cast<std::size_t>(summation));
    }
};

inline constexpr std::size_t longestAccuracyRun = std::size_t{1} << 24;

/// At odd lengths that nearly double, up to the array's own, with its elements rounded to float32.
/// Min and max do not round, so the sum is measured in their place.
std::vector<AccuracyPoint> measureAccuracy(
    Job& job, const Reduction& reduction,
    const std::function<void(std::vector<AccuracyPoint>)>& onPoints = [](const auto&) {});

}  // namespace mandelscope
