#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstdint>

namespace mandelscope {

/// A complex number of double precision and unlimited range: (x + iy) 2^exponent, with the larger of
/// x and y in [1, 2). The kernels' twin is in kernels/fractal/wide.h.
template <typename Real>
struct BasicWide {
    static constexpr std::int32_t exponentOfZero = -(1 << 28);

    Real x = 0;
    Real y = 0;
    std::int32_t exponent = exponentOfZero;
};

using Wide = BasicWide<double>;

/// x 2^k. A long orbit does this billions of times, and the library's scalbn() is a slow call.
inline double timesPowerOfTwo(double x, int k) {
    if (std::abs(k) > 1000) return std::scalbn(x, k);
    return x * std::bit_cast<double>(static_cast<std::uint64_t>(k + 1023) << 52U);
}

inline Wide widen(double x, double y, std::int64_t exponent = 0) {
    const double larger = std::max(std::abs(x), std::abs(y));
    if (larger == 0 || exponent <= Wide::exponentOfZero) return {};
    const auto biased = static_cast<int>(std::bit_cast<std::uint64_t>(larger) >> 52U);
    const int shift = biased > 0 ? biased - 1023 : std::ilogb(larger);
    const std::int64_t total = std::min<std::int64_t>(exponent + shift, -Wide::exponentOfZero);
    return {timesPowerOfTwo(x, -shift), timesPowerOfTwo(y, -shift), static_cast<std::int32_t>(total)};
}

inline std::complex<double> narrow(const Wide& z) {
    return {timesPowerOfTwo(z.x, z.exponent), timesPowerOfTwo(z.y, z.exponent)};
}

inline Wide operator*(const Wide& a, const Wide& b) {
    return widen(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x, std::int64_t{a.exponent} + b.exponent);
}

inline Wide operator/(const Wide& a, const Wide& b) {
    const double norm = b.x * b.x + b.y * b.y;
    return widen((a.x * b.x + a.y * b.y) / norm, (a.y * b.x - a.x * b.y) / norm,
                 std::int64_t{a.exponent} - b.exponent);
}

inline Wide operator+(const Wide& a, const Wide& b) {
    const Wide& large = a.exponent >= b.exponent ? a : b;
    const Wide& small = a.exponent >= b.exponent ? b : a;
    if (large.exponent - small.exponent > 64) return large;
    const double scale = timesPowerOfTwo(1.0, small.exponent - large.exponent);
    return widen(large.x + small.x * scale, large.y + small.y * scale, large.exponent);
}

inline Wide operator-(const Wide& z) {
    return {-z.x, -z.y, z.exponent};
}

inline Wide conjugate(const Wide& z) {
    return {z.x, -z.y, z.exponent};
}

inline Wide twice(const Wide& z) {
    return {z.x, z.y, z.exponent + 1};
}

/// log2 |z|; about -2^28 for zero.
inline double log2Magnitude(const Wide& z) {
    return z.exponent + 0.5 * std::log2(std::max(1.0, z.x * z.x + z.y * z.y));
}

}  // namespace mandelscope
