#include "core/fractal/formula/host_reference.hpp"

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "core/fractal/view/exact.hpp"

namespace mandelscope {
namespace {

constexpr double escapeNorm = 65536;

double fractionAt(double norm) {
    return 5 - std::log2(std::log2(norm));
}

}  // namespace

double exactCount(const FrameSpec& frame, Point position) {
    const View point = frame.view.centredOn(position, frame.size);
    const mpfr_prec_t bits = bitsFor(frame.view.log2Span());
    ExactOrbit orbit(point.exact().re, point.exact().im, bits);
    for (std::uint32_t n = 1; n <= frame.iterations; ++n) {
        const double norm = std::norm(narrow(orbit.step()));
        if (norm > escapeNorm) return n + fractionAt(norm);
    }
    return -1;
}

SpotCheck spotCheck(const FrameSpec& frame, const CountGrid& counts, std::size_t samples, unsigned seed) {
    constexpr double reach = 0.01;
    constexpr double tolerance = 0.05;
    std::mt19937 random(seed);
    SpotCheck result;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const auto x = static_cast<int>(random() % static_cast<unsigned>(frame.size.width));
        const auto y = static_cast<int>(random() % static_cast<unsigned>(frame.size.height));
        const double found = counts.at(x, y).smooth();
        double low = exactCount(frame, {x + 0.5, y + 0.5});
        double high = low;
        const auto isRight = [&] { return found >= low - tolerance && found <= high + tolerance; };
        for (const Point side : {Point{-reach, 0}, Point{reach, 0}, Point{0, -reach}, Point{0, reach}}) {
            if (isRight()) break;
            const double beside = exactCount(frame, {x + 0.5 + side.x, y + 0.5 + side.y});
            low = std::min(low, beside);
            high = std::max(high, beside);
        }
        if (high - low > 1) continue;
        ++result.checked;
        if (!isRight() && result.wrong++ == 0) {
            result.firstWrong =
                fmt::format("pixel ({}, {}) is {:.3f}, not within [{:.3f}, {:.3f}]", x, y, found, low, high);
        }
    }
    return result;
}

bool iterateRowOnHost(const FrameSpec& frame, int y, CountGrid& counts, const std::stop_token& stop) {
    constexpr std::uint32_t stepsBetweenChecks = 1U << 20U;
    const std::complex<double> first = frame.view.roundedPointAt({0.5, y + 0.5}, frame.size);
    const std::complex<double> step = narrow(frame.view.pixelRight(frame.size));
    for (int x = 0; x < frame.size.width; ++x) {
        const std::complex<double> c = first + step * static_cast<double>(x);
        double re = c.real();
        double im = c.imag();
        std::uint32_t n = 1;
        while (n < frame.iterations && re * re + im * im <= escapeNorm) {
            const double nextRe = re * re - im * im + c.real();
            im = 2 * re * im + c.imag();
            re = nextRe;
            if (++n % stepsBetweenChecks == 0 && stop.stop_requested()) return false;
        }
        const double norm = re * re + im * im;
        counts.at(x, y) = norm > escapeNorm ? Count{n, static_cast<float>(fractionAt(norm))}
                                            : Count{0, static_cast<float>(n)};
        if (stop.stop_requested()) return false;
    }
    return true;
}

}  // namespace mandelscope
