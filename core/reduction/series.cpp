#include "core/reduction/series.hpp"

#include <random>

namespace mandelscope {

std::vector<float> generateSeries(Series series, std::size_t length, std::uint32_t seed) {
    // Knuth's 64-bit generator: its upper bits are good, and it fills a gigabyte in half a second.
    std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0> engine(
        seed);
    const auto uniform = [&] { return static_cast<float>(engine() >> 40U) * 0x1p-24F; };
    std::vector<float> values(length);
    for (std::size_t i = 0; i < length; ++i) {
        if (series == Series::Ramp) {
            values[i] = static_cast<float>(i + seed);
        } else if (series == Series::Random || i % 8 == 1 || i % 8 == 6) {
            values[i] = uniform();
        } else {
            // Every eight values hold three large ones and, later, their negatives.
            constexpr std::array<std::size_t, 8> back{0, 0, 0, 0, 1, 5, 0, 5};
            values[i] = back.at(i % 8) == 0 ? (uniform() - 0.5F) * 1e6F : -values[i - back.at(i % 8)];
        }
    }
    return values;
}

}  // namespace mandelscope
