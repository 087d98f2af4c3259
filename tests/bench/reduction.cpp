// `tuned` against OpenCV's sum and CLBlast's dot product on the CPU, for 2^28 floats that each reads in
// place. Exits with 1 if a result is wrong or a peer is faster.

#include <atomic>
#include <cmath>

#include <fmt/core.h>
#include <opencv2/core.hpp>

#include "core/base/median.hpp"
#include "core/compute/opencl.hpp"
#include "core/reduction/reducer.hpp"
#include "core/reduction/series.hpp"
#include "core/schedule/engine.hpp"

// After the OpenCL version has been chosen.
#include <clblast.h>

namespace mandelscope {
namespace {

constexpr int matrixSide = 1 << 14;
constexpr std::size_t floatCount = std::size_t{matrixSide} * matrixSide;

float* floatsOf(const SharedValues& values) {
    return const_cast<float*>(std::get<std::vector<float>>(*values).data());
}

class ClBlastDot {
public:
    ClBlastDot(const cl::Device& device, const Reduction& dot)
        : context_(device),
          queue_(context_, device),
          x_(over(dot.x)),
          y_(over(dot.y)),
          result_(context_, CL_MEM_READ_WRITE, sizeof(float)) {}

    double operator()() {
        const auto status = clblast::Dot<float>(floatCount, result_(), 0, x_(), 0, 1, y_(), 0, 1, &queue_());
        if (status != clblast::StatusCode::kSuccess)
            throw std::runtime_error(fmt::format("CLBlast failed with {}", static_cast<int>(status)));
        float value = 0;
        queue_.enqueueReadBuffer(result_, CL_TRUE, 0, sizeof(value), &value);
        return value;
    }

private:
    cl::Buffer over(const SharedValues& values) {
        return {context_, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, floatCount * sizeof(float),
                floatsOf(values)};
    }

    cl::Context context_;
    cl::CommandQueue queue_;
    cl::Buffer x_;
    cl::Buffer y_;
    cl::Buffer result_;
};

// OpenCV's sum runs on one core, so each core gets some of the rows.
double sumOnAllCores(const cv::Mat& matrix) {
    std::atomic<double> total = 0;
    cv::parallel_for_(
        {0, matrix.rows}, [&](const cv::Range& rows) { total += cv::sum(matrix.rowRange(rows))[0]; },
        cv::getNumThreads());
    return total;
}

bool beatsPeer(Job& job, int device, const char* name, const Reduction& reduction,
               const std::function<double()>& theirs) {
    const auto ours = [&] { return asDouble(reduce(job, reduction, {.devices = {device}}).value); };
    const float* x = floatsOf(reduction.x);
    const float* y = reduction.y ? floatsOf(reduction.y) : nullptr;
    long double reference = 0;
    for (std::size_t i = 0; i < floatCount; ++i)
        reference += static_cast<long double>(x[i]) * (y != nullptr ? y[i] : 1);
    const auto errorOf = [&](double value) { return static_cast<double>(std::abs(value / reference - 1)); };
    const double ourError = errorOf(ours());
    const double theirError = errorOf(theirs());
    const bool agree = ourError < 1e-12 && theirError < 1e-3;
    if (!agree) throw std::runtime_error(fmt::format("{} or tuned is wrong", name));

    // In turns, so that both meet the same machine. On some CPU drivers CLBlast needs many seconds for one.
    const Instant deadline = Clock::now() + std::chrono::seconds(5);
    std::array<std::vector<double>, 2> times;
    const std::array<std::function<double()>, 2> contenders{theirs, ours};
    for (std::size_t turn = 0; turn < 14 && (turn < 6 || turn % 2 == 1 || Clock::now() < deadline); ++turn) {
        const Instant start = Clock::now();
        contenders.at(turn % 2)();
        times.at(turn % 2).push_back(inMilliseconds(Clock::now() - start));
    }
    const double ratio = median(times[0]) / median(times[1]);
    fmt::print("{:<12}{:>8.1f} ms, error {:.0e}   tuned{:>7.1f} ms, error {:.0e}{:>8.2f}x\n", name,
               median(times[0]), theirError, median(times[1]), ourError, ratio);
    return ratio > 1;
}

bool beatsBothPeers(Job& job) {
    const std::vector<FoundDevice> found = findDevices(1);
    const auto cpu = std::ranges::find_if(found, [](const FoundDevice& device) {
        return device.info.isCpu() && device.info.skippedBecause.empty();
    });
    if (cpu == found.end()) throw std::runtime_error("there is no OpenCL device for the CPU");
    const Reduction sum{share(generateSeries(Series::Random, floatCount))};
    const Reduction dot{sum.x, share(generateSeries(Series::Random, floatCount, 1)), Operation::Dot};
    fmt::print("2^28 floats on {}, wall time\n", cpu->info.name);
    const cv::Mat matrix(matrixSide, matrixSide, CV_32F, floatsOf(sum.x));
    const bool beatsSum =
        beatsPeer(job, cpu->info.index, "OpenCV sum", sum, [&] { return sumOnAllCores(matrix); });
    return beatsPeer(job, cpu->info.index, "CLBlast dot", dot, ClBlastDot(cpu->native->device, dot)) &&
           beatsSum;
}

}  // namespace
}  // namespace mandelscope

int main() {
    try {
        return mandelscope::Engine({.cpuParts = 1}).await(mandelscope::beatsBothPeers) ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
