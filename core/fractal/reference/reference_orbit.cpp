#include "core/fractal/reference/reference_orbit.hpp"

#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "core/fractal/view/exact.hpp"

namespace mandelscope {
namespace {

constexpr double spareZoomBits = 128;

std::size_t mostPoints() {
    // The points, room for their vector to grow, and both tables.
    constexpr std::size_t bytesPerPoint = 200;
    const auto memory =
        static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    return memory / 2 / bytesPerPoint;
}

}  // namespace

ReferenceOrbit::ReferenceOrbit(View view)
    : reference_{.centre = std::move(view)}, finestLog2Span_(reference_.centre.log2Span() - spareZoomBits) {
    const mpfr_prec_t bits = bitsFor(finestLog2Span_);
    exact_ = std::make_unique<ExactOrbit>(parseDecimal(reference_.centre.re(), bits, "re"),
                                          parseDecimal(reference_.centre.im(), bits, "im"), bits);
}

ReferenceOrbit::~ReferenceOrbit() = default;

// A pixel's offset from the reference has to fit a float, with bits left for its place in the picture.
bool ReferenceOrbit::suits(const FrameSpec& frame) const {
    const double log2Span = frame.view.log2Span();
    const double aspect = std::max(1.0, static_cast<double>(frame.size.width) / frame.size.height);
    return log2Span >= finestLog2Span_ &&
           log2Magnitude(frame.view.centreFrom(reference_.centre)) <= log2Span + std::log2(2 * aspect);
}

bool ReferenceOrbit::isEnoughFor(std::uint32_t iterations, double log2Span) const {
    if (length() < 2) return false;
    const Wide& z = points_.back();
    const bool escaped = z.exponent >= 7 && log2Magnitude(z) > 8;
    // One Newton step, z / z', is the distance to a point whose orbit is back at 0 by now. If that is
    // within the view, pixels lose nothing by starting the orbit again, however high the limit.
    const bool cameRound = z.exponent < 0 && z.exponent - derivative_.exponent < log2Span - 3;
    return length() >= iterations || escaped || cameRound;
}

void ReferenceOrbit::extend(Job& job, const FrameSpec& frame) {
    const double log2Span = frame.view.log2Span();
    if (isEnoughFor(frame.iterations, log2Span)) return;
    const HostSpan span = job.traceHost("reference orbit");
    job.setStage("Reference orbit");
    reference_.floats = nullptr;
    reference_.doubles = nullptr;
    const std::size_t most = mostPoints();
    // At the deepest spans a single step takes milliseconds.
    const auto stepsBetweenChecks =
        static_cast<std::size_t>(1 + 1e6 / (1000 - log2Span) / (1 - log2Span / 1000));
    const Wide one = widen(1, 0);
    while (!isEnoughFor(frame.iterations, log2Span)) {
        derivative_ = twice(points_.back() * derivative_) + one;
        points_.push_back(exact_->step());
        if (length() % stepsBetweenChecks != 0) continue;
        job.throwIfStopped();
        job.setProgress(static_cast<double>(length()) / frame.iterations);
        if (length() > most) {
            throw std::runtime_error(fmt::format(
                "the reference orbit would not fit in memory: this machine holds {} of its {} iterations",
                most, frame.iterations));
        }
    }
}

Reference ReferenceOrbit::prepare(Job& job, const FrameSpec& frame, bool floats, bool doubles) {
    extend(job, frame);
    const auto build = [&]<typename Table>(bool wanted, std::shared_ptr<const Table>& table) {
        if (!wanted || table) return;
        const HostSpan span = job.traceHost("table of skips");
        table = std::make_shared<Table>(points_, job.stopToken());
    };
    build(floats, reference_.floats);
    build(doubles, reference_.doubles);
    return reference_;
}

}  // namespace mandelscope
