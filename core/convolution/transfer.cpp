#include "core/convolution/transfer.hpp"

#include <algorithm>

#include "core/base/geometry.hpp"
#include "core/base/parallel.hpp"

namespace mandelscope::convolution {
namespace {

// Pinning is slow, so one stretch of a fixed size serves every transfer.
constexpr std::size_t pinnedBytes = 16U << 20U;
constexpr std::size_t leastWorthPinning = pinnedBytes / 4;

void copyOnSeveralCores(std::span<const std::byte> from, std::span<std::byte> to) {
    constexpr std::size_t share = 1U << 19U;
    const std::size_t shares = divideRoundingUp(from.size(), share);
    forEachInParallel(shares, shares, [&](std::size_t index) {
        const std::size_t start = index * share;
        std::copy_n(&from[start], std::min(share, from.size() - start), &to[start]);
    });
}

}  // namespace

void writeThroughPinned(Device& device, const Buffer& to, std::span<const std::byte> from) {
    if (from.size() < leastWorthPinning) return device.write(to, from);
    for (std::size_t done = 0; done < from.size(); done += pinnedBytes) {
        const auto pinned = device.staging(pinnedBytes).first(std::min(pinnedBytes, from.size() - done));
        copyOnSeveralCores(from.subspan(done, pinned.size()), pinned);
        device.write(to, pinned, done);
        device.finish();
    }
}

void readThroughPinned(Device& device, const Buffer& from, std::span<std::byte> to) {
    if (to.size() < leastWorthPinning) return device.read(from, to);
    for (std::size_t done = 0; done < to.size(); done += pinnedBytes) {
        const auto pinned = device.staging(pinnedBytes).first(std::min(pinnedBytes, to.size() - done));
        device.read(from, pinned, done);
        device.finish();
        copyOnSeveralCores(pinned, to.subspan(done));
    }
}

}  // namespace mandelscope::convolution
