#pragma once

#include <array>
#include <deque>
#include <optional>

#include "core/compute/device.hpp"

namespace mandelscope {

/// Moves large arrays over a device's bus in both directions at once, while its kernels run.
///
/// A GPU moves only pinned memory at full speed, and pinning an array takes longer than moving it. So arrays
/// travel in crates, through a little memory that stays pinned: the host's cores pack or unpack one crate
/// while others are on the bus. Until its `finish`, nothing else may use the device's staging memory
/// or finish its commands.
class Conveyor {
public:
    static constexpr std::size_t crateBytes = 8U << 20U;
    static constexpr std::size_t cratesEachWay = 3;
    static constexpr std::size_t pinnedBytes = 2 * cratesEachWay * crateBytes;

    explicit Conveyor(Device& device) : device_(device) {}

    /// Pins the memory now, which takes a while, if arrays of this size will need it.
    static void prepare(Device& device, std::size_t bytes);

    /// Pins an array where it lies, for as long as the returned buffer lives. It then needs no crates, which
    /// pays if it crosses the bus more than a few times. The array must outlive the buffer.
    static Buffer pin(Device& device, std::span<const std::byte> array);

    /// Like `Device::write`: later kernels see the bytes.
    void send(const Buffer& to, std::span<const std::byte> from, std::size_t offset = 0);
    /// The device's resident copy of `whole`, after sending what it lacks of `part`.
    Buffer sendOnce(const std::shared_ptr<const void>& owner, std::span<const std::byte> whole,
                    std::span<const std::byte> part);
    /// Brings back what the commands so far leave in the buffer, a crate for each that is sent from now on.
    /// No later command may change the buffer before `finish`.
    void fetch(const Buffer& from, std::span<std::byte> to);
    /// Brings back the rest, and finishes the device's commands. Returns their kernels' time.
    Duration finish();

private:
    struct Fetch {
        Buffer from;
        std::size_t offset = 0;
        std::span<std::byte> to;
        std::optional<Device::Ticket> after;
    };
    struct Return {
        std::span<const std::byte> crate;
        std::span<std::byte> to;
        Device::Ticket arrival;
    };

    [[nodiscard]] bool isPinned(std::span<const std::byte> memory) const;
    std::span<std::byte> crate(std::size_t number);
    void orderNextCrate();
    void unpackOldestCrate();

    Device& device_;
    std::array<std::optional<Device::Ticket>, cratesEachWay>
        emptied_;  ///< When an outward crate is free again.
    std::size_t cratesSent_ = 0;
    std::size_t cratesOrdered_ = 0;
    std::deque<Fetch> wanted_;
    std::deque<Return> returning_;
};

}  // namespace mandelscope
