#include "core/lessons/baselines.hpp"

#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "core/compute/ceilings.hpp"
#include "core/convolution/host.hpp"
#include "core/lessons/host_data.hpp"

namespace mandelscope {
namespace {

void addCopyCeiling(const Problem& problem, const Scope& sizes, const FoundDevice& found,
                    TrialResult& result) {
    if (problem.bytes.empty()) throw InputError("the copy ceiling needs the lesson's 'timing.bytes'");
    double rate = result.times.empty() ? 0 : result.times[0].bytes / result.times[0].seconds;
    if (rate == 0) {
        Device device(found, std::make_shared<TraceLog>());
        rate = ceilingsOf(device).copyBytesPerSecond;
    }
    result.times.push_back(measurementOf(problem, sizes, {}));
    result.times.back().seconds = result.times.back().bytes / rate;
    result.detail = fmt::format("A plain copy, far too large for any cache, moves {:.1f} GB/s.", rate / 1e9);
}

template <typename T>
Grid<T> squareOf(const HostArray& array) {
    const auto side = static_cast<int>(std::sqrt(array.words.size()));
    Grid<T> square({side, side});
    for (std::size_t i = 0; i < square.cells().size(); ++i) square.cells()[i] = static_cast<T>(array.at(i));
    return square;
}

/// Filters the square buffers `image` and `filter`, with no border.
void addHostConvolution(convolution::Variant variant, const Problem& problem, const Scope& sizes,
                        TrialResult& result) {
    const HostData data(problem, sizes);
    const auto image = squareOf<float>(data.array("image"));
    const convolution::Request request{.filter = convolution::Filter(squareOf<double>(data.array("filter"))),
                                       .border = convolution::Border::Valid,
                                       .correlate = true,
                                       .variant = variant};
    convolution::Plane filtered(request.resultSize(image.size()));
    const int threads = convolution::convolveOnHost(image, filtered, request);
    HostArray got{ElementType::Float};
    for (const float pixel : filtered.cells()) got.words.push_back(std::bit_cast<std::uint32_t>(pixel));
    result.detail = data.differences(got);
    if (!result.detail.empty()) {
        result.outcome = Outcome::Wrong;
        return;
    }
    result.detail =
        fmt::format("The result is right. The host used {} thread{}.", threads, threads == 1 ? "" : "s");
    result.times.push_back(measurementOf(problem, sizes, fastestRun([&] {
                                             const Instant start = Clock::now();
                                             convolution::convolveOnHost(image, filtered, request);
                                             return Clock::now() - start;
                                         })));
}

}  // namespace

void runBaseline(Baseline baseline, const Problem& problem, const Scope& sizes, const FoundDevice& device,
                 TrialResult& result) {
    if (baseline == Baseline::CopyCeiling) return addCopyCeiling(problem, sizes, device, result);
    using enum convolution::Variant;
    addHostConvolution(baseline == Baseline::OpenMpTaps ? OpenMpTaps : OpenMpPixels, problem, sizes, result);
}

Duration fastestRun(const std::function<Duration()>& run) {
    const Instant enough = Clock::now() + std::chrono::milliseconds(200);
    Duration fastest = Duration::max();
    for (int runs = 0; runs < 3 || (runs < 50 && Clock::now() < enough); ++runs)
        fastest = std::min(fastest, run());
    return std::max(fastest, Duration(1));
}

Measurement measurementOf(const Problem& problem, const Scope& sizes, Duration time) {
    return {.size = problem.sweptSize.empty() ? 0 : sizes.value(problem.sweptSize),
            .seconds = inSeconds(time),
            .bytes = problem.bytes.empty() ? 0 : sizes.value(problem.bytes)};
}

}  // namespace mandelscope
