#include "core/fractal/reference/reference_table.hpp"

#include <array>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

using kernel_interface::lowestSkipLevel;

// Shorter skips do not pay for the change to wide numbers and back.
constexpr std::size_t worthwhileLevel = 6;

/// d' = (a + q d) d + b c, good while log2 |d| and log2 |c| stay below their reaches.
struct SkipTerms {
    Wide a;
    Wide q;
    Wide b;
    double reachOfD = 0;
    double reachOfC = 0;
    double linearReach = 0;  ///< Of a d whose square could be dropped too, as that of c always is.
};

// What a run of steps drops is of the order of (d / 2Z)^2, so d may reach the tolerance's square root.
SkipTerms oneStep(const Wide& z, double log2Tolerance) {
    const Wide a = twice(z);
    return {.a = a,
            .q = widen(1, 0),
            .b = widen(1, 0),
            .reachOfD = log2Tolerance / 2 + log2Magnitude(a),
            .reachOfC = -Wide::exponentOfZero,
            .linearReach = log2Tolerance + log2Magnitude(a)};
}

// Both terms of what `first` produces must be within the reach of `second`. Near a parabolic point
// the steps' errors pile up instead of cancelling, which shows as a large q.
SkipTerms followedBy(const SkipTerms& first, const SkipTerms& second, double log2Tolerance) {
    const Wide a = second.a * first.a;
    const Wide q = second.a * first.q + second.q * (first.a * first.a);
    const double growth = log2Magnitude(first.a);
    return {
        .a = a,
        .q = q,
        .b = second.a * first.b + second.b,
        .reachOfD = std::min({first.reachOfD, second.reachOfD - growth,
                              log2Tolerance / 2 + log2Magnitude(a) - log2Magnitude(q)}),
        .reachOfC = std::min({first.reachOfC, second.reachOfC, second.linearReach - log2Magnitude(first.b)}),
        .linearReach = std::min(first.linearReach, second.linearReach - growth)};
}

template <typename Real>
BasicWide<Real> rounded(const Wide& z) {
    // A part this far below the other is lost in any sum, and as a denormal it would be slow.
    const auto part = [](double value) { return std::abs(value) < 0x1p-60 ? 0 : static_cast<Real>(value); };
    return {part(z.x), part(z.y), z.exponent};
}

template <typename Real>
kernel_interface::OrbitPoint<Real> orbitPointFor(const Wide& point) {
    constexpr int narrowestExponent = std::numeric_limits<Real>::min_exponent + 16;
    // Past a point this near 0, d may be too small for plain numbers.
    constexpr int nearZeroExponent = -10;
    const std::complex<double> z = point.exponent < narrowestExponent ? 0 : narrow(point);
    const double alarm = point.exponent < nearZeroExponent
                             ? std::numeric_limits<double>::infinity()
                             : std::scalbn(std::norm(z), -2 * kernel_interface::slackBits<Real>);
    return {static_cast<Real>(z.real()), static_cast<Real>(z.imag()), static_cast<Real>(alarm)};
}

// Kernels compare exponents alone, and a number with exponent e is typically near 2^(e + 1).
std::int32_t largestExponentWithin(double reach) {
    return static_cast<std::int32_t>(
        std::floor(std::clamp<double>(reach - 1, 2.0 * Wide::exponentOfZero, -Wide::exponentOfZero)));
}

}  // namespace

// Entries are merged in doubles and rounded once. Merged in floats, their errors would add up
// over the tens of thousands of steps that a skip can cover.
template <typename Real>
ReferenceTable<Real>::ReferenceTable(std::span<const Wide> points, const std::stop_token& stop) {
    constexpr double log2Tolerance = std::is_same_v<Real, float> ? -24 : -27;
    orbit.reserve(points.size() + kernel_interface::orbitPadding);
    wideOrbit.reserve(points.size());
    for (const Wide& point : points) {
        orbit.push_back(orbitPointFor<Real>(point));
        wideOrbit.push_back(rounded<Real>(point));
    }

    orbit.back().alarmNorm = std::numeric_limits<Real>::infinity();
    orbit.resize(orbit.size() + kernel_interface::orbitPadding);

    constexpr std::size_t levels = 32;
    const std::size_t steps = points.size() - 2;
    std::array<std::size_t, levels> nextEntry{};
    std::size_t entries = 0;
    for (std::size_t level = lowestSkipLevel; level < levels; ++level) {
        nextEntry[level] = entries;
        entries += steps >> level;
    }
    skips.resize(entries);
    reaches.resize(entries);

    // Like a binary counter: two finished skips of one level carry into the next.
    std::array<std::optional<SkipTerms>, levels> unpaired;
    for (std::size_t m = 1; m <= steps; ++m) {
        if (m % 4096 == 0 && stop.stop_requested()) throw Cancelled();
        SkipTerms skip = oneStep(points[m], log2Tolerance);
        std::size_t level = 0;
        while (const auto earlier = std::exchange(unpaired[level], std::nullopt)) {
            skip = followedBy(*earlier, skip, log2Tolerance);
            if (++level < lowestSkipLevel) continue;
            const std::size_t entry = nextEntry[level]++;
            skips[entry] = {rounded<Real>(skip.a), rounded<Real>(skip.q), rounded<Real>(skip.b)};
            reaches[entry] = {largestExponentWithin(skip.reachOfD), largestExponentWithin(skip.reachOfC)};
            if (level != worthwhileLevel) continue;
            const auto norm = static_cast<Real>(std::exp2(2 * std::min(skip.reachOfD - 2, 0.0)));
            for (std::size_t before = 0; before < (1U << level) && before + (1U << level) <= m + 1;
                 ++before) {
                orbit[m + 1 - (1U << level) - before].skipNorm = norm;
            }
        }
        unpaired[level] = skip;
    }
}

template struct ReferenceTable<float>;
template struct ReferenceTable<double>;

}  // namespace mandelscope
