#include "core/convolution/band_workload.hpp"

#include <bit>
#include <utility>

#include <fmt/ranges.h>

#include "core/convolution/transfer.hpp"
#include "core/convolution/tuning.hpp"

namespace mandelscope::convolution {
namespace {

// Two passes round differently from one. So the filter decides, not a stopwatch, or devices might disagree.
std::vector<Filter> passesOf(const Request& request) {
    const Filter filter = request.applied();
    const auto [width, height] = filter.size();
    constexpr int costOfAPass = 40;  // In multiply-adds, of a further trip through memory.
    const bool pays = request.variant == Variant::Tuned && width * height > width + height + costOfAPass;
    const auto factors = pays || request.variant == Variant::Separable ? filter.factors() : std::nullopt;
    return factors ? std::vector{factors->column, factors->row} : std::vector{filter};
}

// Enough bands for a fair split, none of which takes a slow device long.
int bandHeightFor(Size result, std::size_t taps) {
    const std::size_t pixels =
        std::min({result.area() / 64, std::size_t{1} << 20U, (std::size_t{1} << 26U) / taps});
    const std::size_t rows = pixels / static_cast<std::size_t>(result.width);
    const std::size_t fewest = result.width > 1 << 18 ? 1 : 4;
    return static_cast<int>(std::bit_floor(std::clamp<std::size_t>(rows, fewest, 4096)));
}

bool worksInHostMemory(const DeviceInfo& device) {
    return device.isCpu() && device.sharesHostMemory;
}

std::span<const std::byte> bytesOfRows(const Plane& plane, int first, int count) {
    return std::as_bytes(std::span(&plane.at(0, first), Size{plane.size().width, count}.area()));
}

}  // namespace

BandWorkload::BandWorkload(std::shared_ptr<const Planes> source, std::shared_ptr<Planes> result,
                           Request request)
    : source_(std::move(source)),
      result_(std::move(result)),
      request_(std::move(request)),
      sourceSize_(source_->front().size()),
      resultSize_(result_->front().size()) {
    std::size_t taps = 0;
    for (const Filter& filter : passesOf(request_)) {
        passes_.push_back({filter.size(), floatWeights(filter)});
        taps += filter.size().area();
    }
    bandHeight_ = request_.bandHeight > 0 ? request_.bandHeight : bandHeightFor(resultSize_, taps);
}

std::string BandWorkload::kind() const {
    return fmt::format("convolution {} {}x{} in {}", nameOf(variantNames, request_.variant),
                       request_.filter.size().width, request_.filter.size().height, passes_.size());
}

std::vector<Piece> BandWorkload::cut(const SplitPlan& /*plan*/) {
    std::vector<Piece> pieces;
    for (int y = 0; y < resultSize_.height; y += bandHeight_) {
        const Rect band{0, y, resultSize_.width, std::min(bandHeight_, resultSize_.height - y)};
        pieces.push_back({static_cast<double>(band.area() * result_->size()),
                          band.centre().y / resultSize_.height, pieces.size()});
    }
    return pieces;
}

// Each channel has a buffer for its result, and they share two more. The fractal wants memory too.
std::ptrdiff_t BandWorkload::mostRows(const DeviceInfo& device) const {
    const std::size_t bytes =
        std::min({device.largestBuffer, device.globalMemory / (result_->size() + 3), std::size_t{1} << 30U});
    const auto rows = static_cast<std::ptrdiff_t>(bytes / sizeof(float)) / sourceSize_.width;
    // Drivers treat taller launches differently: PoCL compiles again.
    return std::min<std::ptrdiff_t>(rows - std::min(request_.filter.size().height, sourceSize_.height) + 1,
                                    32768);
}

std::string BandWorkload::objection(const DeviceInfo& device) const {
    return mostRows(device) < std::min(bandHeight_, resultSize_.height)
               ? "the rows behind one band are larger than its largest buffer"
               : "";
}

double BandWorkload::mostWeight(const DeviceInfo& device) const {
    return static_cast<double>(mostRows(device)) * resultSize_.width * static_cast<double>(result_->size());
}

void BandWorkload::prepare(Device& device) {
    std::string method;
    for (const Pass& pass : passes_) method = chosenForm(device, request_.variant, pass.filter).describe();
    const std::lock_guard lock(mutex_);
    methods_.insert(method);
}

std::string BandWorkload::method() const {
    const std::lock_guard lock(mutex_);
    return fmt::format("{}{}", fmt::join(methods_, "; "), passes_.size() > 1 ? ", in two passes" : "");
}

// The kernels apply the border at the edges of what they are given, which is right wherever the halo
// was cut off by the picture's edge. Only `wrap` needs rows from the far side, so its halo stays whole.
Rect BandWorkload::rowsBehind(const Rect& rows) const {
    const Rect all = Rect::covering(sourceSize_);
    const Rect reach = request_.reach(rows);
    const Rect wanted{0, reach.y, all.width, reach.height};
    if (request_.border != Border::Wrap) return wanted.intersected(all);
    return wanted.height < all.height ? wanted : all;
}

Buffer BandWorkload::enqueueRows(Device& device, std::size_t channel, const Rect& rows) const {
    const Plane& source = (*source_)[channel];
    const Rect held = rowsBehind(rows);
    const auto upload = [&](const std::string& name, std::span<const std::byte> bytes) {
        if (worksInHostMemory(device.info())) return device.borrow(bytes, false);
        Buffer buffer = device.scratch(name, bytes.size());
        writeThroughPinned(device, buffer, bytes);
        return buffer;
    };

    Buffer in;
    const int first = locate(held.y, sourceSize_.height, Border::Wrap);
    const int beforeTheEnd = std::min(held.height, sourceSize_.height - first);
    const auto bytes = bytesOfRows(source, first, beforeTheEnd);
    if (beforeTheEnd == held.height) {
        in = upload("convolution input", bytes);
    } else {
        in = device.scratch("convolution input", held.area() * sizeof(float));
        device.write(in, bytes);
        device.write(in, bytesOfRows(source, 0, held.height - beforeTheEnd), bytes.size());
    }

    const Rect reach = request_.reach(rows);
    Band band{
        .in = held.size(), .top = reach.y - held.y, .border = static_cast<std::int32_t>(request_.border)};
    for (const Pass& pass : passes_) {
        const bool last = &pass == &passes_.back();
        band.out = {last ? rows.width : held.width, rows.height};
        band.left = last ? reach.x : 0;
        band.filter = pass.filter;
        const Buffer out =
            device.scratch(last ? fmt::format("convolution output {}", channel) : "convolution between",
                           band.out.area() * sizeof(float));
        // A buffer for each size: one that a large filter has grown would not fit in constant memory.
        const Buffer weights =
            upload(fmt::format("convolution weights {}", std::bit_ceil(pass.weights.size())),
                   std::as_bytes(std::span(pass.weights)));
        launchForm(device, chosenForm(device, request_.variant, pass.filter), in, out, weights, band);
        in = out;
        band.in = band.out;
        band.top = 0;
    }
    return in;
}

// Neighbouring bands go in one launch, and the lease's other pieces return to the queue.
void BandWorkload::compute(Device& device, Lease& lease) {
    const std::span<const std::size_t> pieces = lease.pieces();
    std::size_t count = 1;
    while (count < pieces.size() && pieces[count] == pieces[count - 1] + 1) ++count;
    const int top = static_cast<int>(pieces.front()) * bandHeight_;
    const Rect rows{0, top, resultSize_.width,
                    std::min(static_cast<int>(count) * bandHeight_, resultSize_.height - top)};
    std::vector<Buffer> computed(result_->size());
    for (std::size_t channel = 0; channel < computed.size(); ++channel)
        computed[channel] = enqueueRows(device, channel, rows);
    device.finish();
    lease.addWork(static_cast<double>(rows.area() * computed.size()));

    lease.claim(count);
    for (std::size_t channel = 0; channel < computed.size(); ++channel) {
        const auto target = std::as_writable_bytes(std::span(&(*result_)[channel].at(0, top), rows.area()));
        worksInHostMemory(device.info()) ? device.read(computed[channel], target)
                                         : readThroughPinned(device, computed[channel], target);
    }
    device.finish();
}

}  // namespace mandelscope::convolution
