// `tuned` against OpenCV on the CPU: the same picture, filter, border and cores, from host memory to
// host memory. Exits with 1 if the results differ or OpenCV is faster.

#include <thread>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "core/base/median.hpp"
#include "core/convolution/convolve.hpp"
#include "core/convolution/presets.hpp"
#include "core/convolution/reference.hpp"
#include "core/schedule/engine.hpp"

namespace mandelscope::convolution {
namespace {

cv::Mat matrixOver(Plane& plane) {
    return {plane.size().height, plane.size().width, CV_32F, plane.cells().data()};
}

using OpenCvFilter = std::function<void(const cv::Mat& source, cv::Mat& result)>;

// OpenCV filters floats on one core. A part of a matrix reads its halo from the whole, so each core can have
// one.
void onAllCores(const OpenCvFilter& filter, const cv::Mat& source, cv::Mat& result) {
    const auto someRows = [&](const cv::Range& rows) {
        cv::Mat part = result.rowRange(rows);
        filter(source.rowRange(rows), part);
    };
    cv::parallel_for_({0, source.rows}, someRows, cv::getNumThreads());
}

bool beatsOpenCv(Job& job, const std::string& name, const Filter& filter, const OpenCvFilter& theirs) {
    RunOptions options;
    for (const DeviceInfo& device : job.devices()) {
        if (device.isCpu()) options.devices.push_back(device.index);
    }
    if (options.devices.empty()) throw std::runtime_error("there is no OpenCL device for the CPU");
    const auto source = planesOf(testPlane({2048, 2048}));
    const Request request{.filter = filter, .correlate = true};
    const auto ourResult = convolve(job, source, request, options).result;
    Plane theirResult(source->front().size());
    cv::Mat theirMatrix = matrixOver(theirResult);
    onAllCores(theirs, matrixOver(source->front()), theirMatrix);
    verify(source->front(), ourResult->front(), request);
    if (cv::norm(matrixOver(ourResult->front()), theirMatrix, cv::NORM_INF) > 2 * toleranceFor(filter, 1)) {
        throw std::runtime_error(name + " and tuned disagree");
    }

    // In turns, so that both meet the same machine.
    std::vector<Duration> ourTimes;
    std::vector<Duration> theirTimes;
    for (int turn = 0; turn < 21; ++turn) {
        const Instant start = Clock::now();
        convolve(job, source, request, options, ourResult);
        const Instant between = Clock::now();
        onAllCores(theirs, matrixOver(source->front()), theirMatrix);
        theirTimes.push_back(Clock::now() - between);
        ourTimes.push_back(between - start);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));  // Its idle threads spin for a while.
    }
    const double ourTime = inMilliseconds(median(ourTimes));
    const double theirTime = inMilliseconds(median(theirTimes));
    fmt::print("{:<14}{:>3}x{:<3}{:>9.2f} ms   tuned{:>7.2f} ms{:>7.2f}x\n", name, filter.size().width,
               filter.size().height, theirTime, ourTime, theirTime / ourTime);
    return ourTime < theirTime;
}

bool beatsOpenCvAtAll(Job& job) {
    fmt::print("2048x2048 floats, OpenCV {} with {} threads\n", CV_VERSION, cv::getNumThreads());
    bool always = true;
    for (const int side : {3, 9, 17, largestFilterSide}) {
        const Filter filter = testFilter({side, side});
        const cv::Mat weights = cv::Mat(floatWeights(filter), true).reshape(1, side);
        always &= beatsOpenCv(job, "filter2D", filter, [&](const cv::Mat& source, cv::Mat& result) {
            cv::filter2D(source, result, CV_32F, weights, {-1, -1}, 0, cv::BORDER_REPLICATE);
        });
    }
    for (const double sigma : {0.33, 1.33, 2.66}) {
        const Filter filter = presetFilter(Preset::Gaussian, sigma);
        const int side = filter.size().width;
        always &= beatsOpenCv(job, "GaussianBlur", filter, [&](const cv::Mat& source, cv::Mat& result) {
            cv::GaussianBlur(source, result, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
        });
    }
    return always;
}

}  // namespace
}  // namespace mandelscope::convolution

int main() {
    try {
        return mandelscope::Engine().await(mandelscope::convolution::beatsOpenCvAtAll) ? 0 : 1;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
