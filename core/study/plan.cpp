#include "core/study/plan.hpp"

#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "core/convolution/request.hpp"
#include "core/reduction/request.hpp"
#include "core/reduction/totals.hpp"

namespace mandelscope {
namespace {

struct PieceSizes {
    std::string_view unit;
    double least = 0;
    double most = 0;
    double firstUsual = 0;
    double step = 2;
    int usualCount = 6;
};

const PieceSizes& pieceSizesOf(StudyWorkload workload) {
    static const std::array<PieceSizes, 3> sizes{{{"pixels a side", 4, largestTile, 16},
                                                  {"rows", 1, 4096, 8},
                                                  {"elements", 4096, longestRange, 4096, 4, 5}}};
    return sizes.at(static_cast<std::size_t>(workload));
}

void checkValue(const StudyPlan& plan, double value) {
    const bool whole = value == std::floor(value);
    const PieceSizes& sizes = pieceSizesOf(plan.workload);
    const auto isPieceSize = [&] {
        return whole && value >= sizes.least && value <= sizes.most &&
               std::has_single_bit(static_cast<unsigned>(value));
    };
    if (plan.axis == StudyAxis::Devices && (!whole || value < 1))
        throw InputError(fmt::format("{} is not a number of devices", value));
    const bool isFactor = value >= 1 && value <= 10'000;  // Also false for NaN.
    if (plan.axis == StudyAxis::Slowdown && !isFactor)
        throw InputError(fmt::format("a slow-down of {} is outside the limits of 1 to 10000", value));
    if (plan.axis == StudyAxis::Tile && !isPieceSize()) {
        throw InputError(fmt::format("a piece of {} {} is not a power of two from {} to {}", value,
                                     sizes.unit, sizes.least, sizes.most));
    }
}

}  // namespace

std::vector<double> StudyPlan::valuesFor(std::size_t devices) const {
    std::vector<double> chosen = values;
    if (values.empty() && axis == StudyAxis::Slowdown) chosen = {1, 1.5, 2, 3, 5, 10};
    if (values.empty() && axis == StudyAxis::Devices) {
        for (std::size_t count = 1; count < devices; count += count < 8 ? 1 : count / 2)
            chosen.push_back(static_cast<double>(count));
        chosen.push_back(static_cast<double>(devices));
    }
    if (values.empty() && axis == StudyAxis::Tile) {
        const PieceSizes& sizes = pieceSizesOf(workload);
        for (int i = 0; i < sizes.usualCount; ++i)
            chosen.push_back(sizes.firstUsual * std::pow(sizes.step, i));
    }
    std::ranges::sort(chosen);
    chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
    if (axis == StudyAxis::Devices && chosen.back() > static_cast<double>(devices))
        throw InputError(
            fmt::format("{} devices were asked for, and {} can take part", chosen.back(), devices));
    if (axis == StudyAxis::Slowdown && devices < 2)
        throw InputError("a study of slow-down needs two devices: one to slow, and one to make up for it");
    return chosen;
}

std::string_view StudyPlan::unit() const {
    if (axis == StudyAxis::Tile) return pieceSizesOf(workload).unit;
    return axis == StudyAxis::Devices ? "devices" : "times slower (simulated)";
}

void checkLimits(const StudyPlan& plan) {
    if (plan.strategies.empty()) throw InputError("a study needs at least one strategy");
    if (plan.rounds < 1 || plan.rounds > mostStudyRounds)
        throw InputError(
            fmt::format("{} runs is outside the limits of 1 to {}", plan.rounds, mostStudyRounds));
    if (plan.values.size() > mostStudyValues)
        throw InputError(
            fmt::format("{} values is above the limit of {}", plan.values.size(), mostStudyValues));
    if (plan.elements < 1 || plan.elements > mostElementsToReduce) {
        throw InputError(
            fmt::format("{} elements is outside the limits of 1 to {}", plan.elements, mostElementsToReduce));
    }
    if (plan.size.area() > std::min(mostPixelsHeld, convolution::mostPixels)) {
        throw InputError(fmt::format("size {}x{} is above a study's limit of 16384x16384 pixels",
                                     plan.size.width, plan.size.height));
    }
    checkLimits({plan.scene.view, plan.size, plan.scene.limit().value_or(1)}, plan.settings);
    for (const double value : plan.values) checkValue(plan, value);
}

}  // namespace mandelscope
