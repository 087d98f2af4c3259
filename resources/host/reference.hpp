// The arithmetic with which the host makes a lesson's input, and works out what the result should be.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace reference {

// The first multiple of `step` from `n` on.
template <typename A, typename B>
auto roundUp(A n, B step) {
    return static_cast<std::common_type_t<A, B>>(std::ceil(1.0 * n / step) * step);
}

// Looks random, from 0 up to 1, but depends only on its arguments.
inline double fraction(std::uint64_t seed, double index) {
    auto bits = seed + static_cast<std::uint64_t>(std::llrint(index)) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 32U) * 0xD6E8FEB86659FD93U;
    bits = (bits ^ bits >> 32U) * 0xD6E8FEB86659FD93U;
    return static_cast<double>(bits >> 40U) / (1 << 24);  // 24 bits, which a float holds exactly.
}

// The Mandelbrot iteration count. Explicit fma rounds alike everywhere, so a kernel that does the
// same gets the same counts.
inline int escape(double re, double im, double limit) {
    float x = 0;
    float y = 0;
    int count = 0;
    for (; count < limit && std::fma(x, x, y * y) <= 4; ++count) {
        const float nextX = std::fma(x, x, std::fma(-y, y, static_cast<float>(re)));
        y = std::fma(2 * x, y, static_cast<float>(im));
        x = nextX;
    }
    return count;
}

// 1 if every way of rounding floats gives this point the same count; 0 near the set's edge, where the
// count hangs on the last bit. It follows the orbit in doubles, with a bound on how far floats can stray.
inline int steady(double re, double im, double limit) {
    constexpr double lastBit = 6e-8;
    double x = 0;
    double y = 0;
    double stray = 0;
    for (int count = 0; count < limit; ++count) {
        const double radius = std::sqrt(x * x + y * y);
        if (std::abs(radius - 2) <= stray) return 0;
        if (radius > 2) break;
        stray = (2 * radius + stray) * stray + (16 + 4 * radius * radius) * lastBit;
        const double nextX = x * x - y * y + re;
        y = 2 * x * y + im;
        x = nextX;
    }
    return 1;
}

}  // namespace reference
