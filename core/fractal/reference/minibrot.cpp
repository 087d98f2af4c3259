#include "core/fractal/reference/minibrot.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "core/fractal/view/exact.hpp"

namespace mandelscope {
namespace {

using mpfr::mpreal;

const Wide wideOne = widen(1, 0);

struct ExactPoint {
    mpreal x;
    mpreal y;
};

/// Moves `c` by one step of Newton's method towards z_period(c) = 0. Empty if the orbit escapes.
std::optional<Wide> newtonStep(Job& job, ExactPoint& c, std::uint32_t period) {
    const mpreal zero(0, c.x.getPrecision());
    ExactPoint z{zero, zero};
    ExactPoint slope{zero, zero};
    for (std::uint32_t n = 0; n < period; ++n) {
        job.throwIfStopped();
        slope = {2 * (z.x * slope.x - z.y * slope.y) + 1, 2 * (z.x * slope.y + z.y * slope.x)};
        z = {(z.x + z.y) * (z.x - z.y) + c.x, 2 * z.x * z.y + c.y};
        if (widen(z.x, z.y).exponent > 16) return std::nullopt;
    }
    const mpreal norm = slope.x * slope.x + slope.y * slope.y;
    if (mpfr::iszero(norm)) return std::nullopt;
    const ExactPoint step{(z.x * slope.x + z.y * slope.y) / norm, (z.y * slope.x - z.x * slope.y) / norm};
    c = {c.x - step.x, c.y - step.y};
    return widen(step.x, step.y);
}

struct Component {
    double log2Size = 0;  ///< Relative to the whole set.
    bool isCardioid = false;
};

// Near a nucleus, one period of the orbit acts like z^2 + c again, scaled. The derivatives of that
// period give the scale, and tell a cardioid from a disc.
Component measure(Job& job, const ExactPoint& nucleus, std::uint32_t period) {
    ExactOrbit orbit(nucleus.x, nucleus.y, nucleus.x.getPrecision());
    Wide byC = wideOne;
    Wide byZ = wideOne;
    Wide byCC;
    Wide byCZ;
    for (std::uint32_t n = 1; n < period; ++n) {
        job.throwIfStopped();
        const Wide z = orbit.step();
        byCC = twice(z * byCC + byC * byC);
        byCZ = twice(z * byCZ + byC * byZ);
        byC = twice(z * byC) + wideOne;
        byZ = twice(z * byZ);
    }
    if (byZ.exponent == Wide::exponentOfZero || byC.exponent == Wide::exponentOfZero) return {};
    const Wide shape = -((byCC / twice(byC) + byCZ / byZ) / (byC * byZ));
    return {-log2Magnitude(byC * byZ), shape.exponent < -1};
}

std::optional<Minibrot> homeIn(Job& job, const FrameSpec& frame, const View& seed, std::uint32_t period) {
    constexpr int mostSteps = 60;
    const double log2Span = frame.view.log2Span();
    job.setStage(fmt::format("Homing in on period {}", period));
    // A minibrot lies about twice as deep as the view that it is the centre of.
    double log2Wanted = 2 * std::min(log2Span, 0.0) - 32;
    ExactPoint c{seed.exact().re, seed.exact().im};
    for (int step = 0; step < mostSteps; ++step) {
        const mpfr_prec_t bits = bitsFor(log2Wanted);
        c.x.setPrecision(static_cast<int>(bits));
        c.y.setPrecision(static_cast<int>(bits));
        const std::optional<Wide> moved = newtonStep(job, c, period);
        const Wide offset = widen(c.x - frame.view.exact().re, c.y - frame.view.exact().im);
        if (!moved || log2Magnitude(offset) > log2Span + 1) return std::nullopt;
        job.setProgress(std::clamp((log2Span - moved->exponent) / (log2Span - log2Wanted), 0.0, 1.0));
        if (moved->exponent > log2Wanted) continue;

        const Component component = measure(job, c, period);
        if (!component.isCardioid || component.log2Size > log2Span - 5) return std::nullopt;
        if (component.log2Size < View::smallestSpanExponent * std::numbers::ln10 / std::numbers::ln2)
            return std::nullopt;
        if (component.log2Size - 32 < log2Wanted) {
            log2Wanted = component.log2Size - 48;
            continue;
        }
        const std::string span = formatSignificant(5 * mpfr::exp2(mpreal(component.log2Size)), 3);
        return Minibrot{
            View(formatCoordinate(c.x, component.log2Size), formatCoordinate(c.y, component.log2Size), span,
                 frame.view.rotationDegrees(), frame.view.mirrored()),
            period};
    }
    return std::nullopt;
}

// A disc of this radius around the seed is carried along the orbit. When its image covers 0, some
// point in it has that period. Only ever nearer passes count, or multiples of a period would too.
std::optional<Minibrot> searchAround(Job& job, const FrameSpec& frame, const View& seed, double log2Radius) {
    constexpr int mostCandidates = 6;
    job.setStage("Finding the period");
    ExactOrbit orbit(seed.exact().re, seed.exact().im, bitsFor(seed.log2Span()));
    Wide z;
    Wide slope;
    double nearest = log2Radius;
    int candidates = 0;
    for (std::uint32_t n = 1; n <= frame.iterations && z.exponent < 2 && candidates < mostCandidates; ++n) {
        job.throwIfStopped();
        slope = twice(z * slope) + wideOne;
        z = orbit.step();
        const double distance = log2Magnitude(z) - log2Magnitude(slope);
        if (distance >= nearest - 0.25) continue;
        nearest = distance;
        ++candidates;
        if (auto found = homeIn(job, frame, seed, n)) return found;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Minibrot> findMinibrot(Job& job, const FrameSpec& frame) {
    constexpr int seeds = 80;
    constexpr double goldenAngle = 2.39996;
    const HostSpan span = job.traceHost("find minibrot");
    // MPFR's functions keep a cache for each thread, and do not free it when the thread ends.
    thread_local const struct CacheOwner {
        ~CacheOwner() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
    } cacheOwner;
    // The middle first; if its orbit escapes too soon or lies in a large component, a spiral outwards.
    for (int seed = 0; seed < seeds; ++seed) {
        const std::complex<double> away = std::polar(
            0.5 * frame.size.height * std::sqrt(static_cast<double>(seed) / seeds), goldenAngle * seed);
        const View start = frame.view.centredOn(
            {frame.size.centre().x + away.real(), frame.size.centre().y + away.imag()}, frame.size);
        if (auto found = searchAround(job, frame, start, frame.view.log2Span() - 2)) return found;
    }
    return std::nullopt;
}

}  // namespace mandelscope
