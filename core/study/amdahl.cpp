#include "core/study/amdahl.hpp"

namespace mandelscope {

// The time over the ideal time's is linear in the share: 1 / measured - 1 / ideal = share (1 - 1 / ideal).
std::optional<double> fitSerialShare(std::span<const SpeedUpSample> samples) {
    double products = 0;
    double squares = 0;
    for (const SpeedUpSample& sample : samples) {
        const double shareable = 1 - 1 / sample.ideal;
        products += shareable * (1 / sample.measured - 1 / sample.ideal);
        squares += shareable * shareable;
    }
    // With under 5 % to gain, the answer would be noise.
    return squares > 0.05 * 0.05 ? std::optional(products / squares) : std::nullopt;
}

}  // namespace mandelscope
