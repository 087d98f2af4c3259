#include "core/compute/conveyor.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/geometry.hpp"
#include "core/base/parallel.hpp"

namespace mandelscope {
namespace {

// The driver's own way, a copy on one core, is as quick up to here.
constexpr std::size_t leastWorthACrate = 1U << 20U;

struct Pin {
    std::weak_ptr<NativeBuffer> buffer;
    std::span<const std::byte> array;
};

}  // namespace

void Conveyor::prepare(Device& device, std::size_t bytes) {
    if (bytes >= leastWorthACrate) device.staging(pinnedBytes);
}

std::span<std::byte> Conveyor::crate(std::size_t number) {
    return device_.staging(pinnedBytes).subspan(number * crateBytes, crateBytes);
}

Buffer Conveyor::pin(Device& device, std::span<const std::byte> array) {
    auto& pins = device.remembered<std::vector<Pin>>("pinned arrays");
    std::erase_if(pins, [](const Pin& old) { return old.buffer.expired(); });
    // OpenCL has no call for it, but a driver pins the memory that it is lent.
    Buffer lent = device.borrow(array, true);
    pins.push_back({lent.native, array});
    return lent;
}

bool Conveyor::isPinned(std::span<const std::byte> memory) const {
    return std::ranges::any_of(device_.remembered<std::vector<Pin>>("pinned arrays"), [&](const Pin& pin) {
        return !pin.buffer.expired() && std::less_equal()(pin.array.data(), memory.data()) &&
               std::less_equal()(std::to_address(memory.end()), std::to_address(pin.array.end()));
    });
}

void Conveyor::send(const Buffer& to, std::span<const std::byte> from, std::size_t offset) {
    for (; from.size() >= leastWorthACrate; ++cratesSent_) {
        const std::size_t number = cratesSent_ % cratesEachWay;
        std::span<const std::byte> load = from.first(std::min(crateBytes, from.size()));
        orderNextCrate();
        if (const auto emptied = emptied_.at(number)) device_.await(*emptied);
        if (!isPinned(load)) {
            const Instant start = Clock::now();
            copyInParallel(load, crate(number));
            load = crate(number).first(load.size());
            device_.traceHost("pack", start);
        }
        // OpenCL lets no queue write a buffer that another is reading, as earlier kernels may be. So the
        // crate lands in a buffer of its own, and the kernels' queue moves it on.
        const Buffer landing = device_.scratch(fmt::format("crate {}", number), crateBytes);
        emptied_.at(number) = device_.copy(landing, to, offset, load.size(), device_.upload(landing, load));
        from = from.subspan(load.size());
        offset += load.size();
    }
    device_.write(to, from, offset);
}

Buffer Conveyor::sendOnce(const std::shared_ptr<const void>& owner, std::span<const std::byte> whole,
                          std::span<const std::byte> part) {
    Resident& resident = device_.resident(owner, whole);
    const auto start = static_cast<std::size_t>(part.data() - whole.data());
    const auto blockAt = [&](std::size_t number) {
        return resident.sent.begin() + static_cast<std::ptrdiff_t>(number);
    };
    const auto byteOf = [&](auto block) {
        return std::min(whole.size(), static_cast<std::size_t>(block - blockAt(0)) * Resident::blockBytes);
    };
    const auto end = blockAt(divideRoundingUp(start + part.size(), Resident::blockBytes));
    for (auto gap = std::find(blockAt(start / Resident::blockBytes), end, false); gap != end;
         gap = std::find(gap, end, false)) {
        const auto gapEnd = std::find(gap, end, true);
        send(resident.buffer, whole.subspan(byteOf(gap), byteOf(gapEnd) - byteOf(gap)), byteOf(gap));
        std::fill(gap, gapEnd, true);
    }
    return resident.buffer;
}

void Conveyor::fetch(const Buffer& from, std::span<std::byte> to) {
    if (to.size() < leastWorthACrate) return device_.read(from, to);
    if (isPinned(to)) {
        device_.download(from, to, 0, device_.lastCommand());
    } else {
        wanted_.push_back({from, 0, to, device_.lastCommand()});
    }
}

void Conveyor::orderNextCrate() {
    if (wanted_.empty()) return;
    if (returning_.size() == cratesEachWay) unpackOldestCrate();
    Fetch& next = wanted_.front();
    const std::span<std::byte> load =
        crate(cratesEachWay + cratesOrdered_++ % cratesEachWay).first(std::min(crateBytes, next.to.size()));
    returning_.push_back(
        {load, next.to.first(load.size()), device_.download(next.from, load, next.offset, next.after)});
    next.offset += load.size();
    next.to = next.to.subspan(load.size());
    if (next.to.empty()) wanted_.pop_front();
}

void Conveyor::unpackOldestCrate() {
    const Return oldest = returning_.front();
    returning_.pop_front();
    device_.await(oldest.arrival);
    const Instant start = Clock::now();
    copyInParallel(oldest.crate, oldest.to);
    device_.traceHost("unpack", start);
}

Duration Conveyor::finish() {
    while (!wanted_.empty()) orderNextCrate();
    while (!returning_.empty()) unpackOldestCrate();
    emptied_ = {};
    return device_.finish();
}

}  // namespace mandelscope
