#include "core/fractal/shade/colour_range.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace mandelscope {
namespace {

// Good to 1e-4, which no palette shows, and several times faster than std::log2.
float quickLog2(float x) {
    const auto bits = std::bit_cast<std::int32_t>(x);
    const float t = std::bit_cast<float>((bits & 0x7FFFFF) | 0x3F800000) - 1;
    return static_cast<float>((bits >> 23) - 127) + t +
           t * (1 - t) * (0.43807F + t * (-0.23669F + t * 0.08031F));
}

}  // namespace

double Quantiles::at(double fraction) const {
    const double place = fraction * static_cast<double>(counts.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(counts[below], counts[std::min(below + 1, counts.size() - 1)],
                     place - std::floor(place));
}

double Quantiles::fractionBelow(double count) const {
    const auto above = std::ranges::upper_bound(counts, count);
    if (above == counts.begin()) return 0;
    if (above == counts.end()) return 1;
    const double within = (count - above[-1]) / (*above - above[-1]);
    return (static_cast<double>(above - counts.begin() - 1) + within) /
           static_cast<double>(counts.size() - 1);
}

ColourRange ColourRange::fittedTo(const Quantiles& picture) {
    if (picture.counts.empty()) return {};
    const double low = picture.at(0.01);
    return {.low = low, .scale = std::max(picture.at(0.6) - low, 2.0) * 2, .quantiles = picture};
}

double ColourRange::fittedPosition(double count) const {
    constexpr float turnsPerOctave = 0.42F;
    const auto x = static_cast<float>((count - low) / scale);
    return phase + std::copysign(turnsPerOctave * quickLog2(1 + std::abs(x)), x);
}

ColourRange ColourRange::following(const Quantiles& picture) const {
    if (picture.counts.empty()) return *this;
    ColourRange fresh = fittedTo(picture);
    const auto turnsAcross = [&](const ColourRange& range) {
        return 0.02 + range.fittedPosition(picture.at(0.9)) - range.fittedPosition(picture.at(0.1));
    };
    const double liveliness = turnsAcross(*this) / turnsAcross(fresh);
    if (liveliness > 0.6 && liveliness < 2) return {low, scale, phase, picture};
    const double shift = fittedPosition(picture.at(0.5)) - fresh.fittedPosition(picture.at(0.5));
    fresh.phase = shift - std::floor(shift);
    return fresh;
}

}  // namespace mandelscope
