#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/names.hpp"

namespace mandelscope {

enum class Series : std::uint8_t { Ramp, Random, IllConditioned };

inline constexpr std::array<Named<Series>, 3> seriesNames{{
    {Series::Ramp, "ramp", "0, 1, 2 and so on."},
    {Series::Random, "random", "Evenly spread from 0 to 1."},
    {Series::IllConditioned, "ill-conditioned", "Large values that cancel, with small ones between them."},
}};

/// The same on every machine. Another seed gives other random values, or starts the ramp there.
std::vector<float> generateSeries(Series series, std::size_t length, std::uint32_t seed = 0);

}  // namespace mandelscope
