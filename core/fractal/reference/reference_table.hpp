#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/fractal/formula/formula.hpp"

namespace mandelscope {

class Job;
class Track;

/// A reference's orbits and their tables of skips, in one number format, as kernels/fractal/reference.h reads
/// them. It does not depend on the view, so every frame near the reference can use it.
class ReferenceTable {
public:
    /// Each is one buffer on a device, in the order of the kernel's arguments.
    enum class Part : std::uint8_t { Orbit, WideOrbit, Folds, Skips, Twists, Reaches, Tracks };
    static constexpr std::size_t partCount = 7;
    /// Orbits with more points than this are packed.
    static constexpr std::size_t mostUnpacked = std::size_t{1} << 21U;

    /// On all cores. Its skips keep `extraBits` more than the usual. Throws Cancelled.
    ReferenceTable(Job& job, const Formula& formula, std::span<const Track> tracks, bool doubles,
                   int extraBits = 0, std::optional<bool> packed = {});

    /// Of a packed table, in all its parts and in the largest.
    static double bytesPerPoint(const Formula& formula, bool doubles);
    static double largestPartPerPoint(const Formula& formula, bool doubles);

    [[nodiscard]] int extraBits() const { return extraBits_; }
    /// Whether it keeps only the bare points, and skips of 64 steps and more.
    [[nodiscard]] bool isPacked() const { return isPacked_; }
    [[nodiscard]] std::span<const std::byte> part(std::size_t number) const {
        return {parts_.at(number).memory.get(), parts_.at(number).bytes};
    }
    [[nodiscard]] std::size_t largestPart() const {
        return std::ranges::max(parts_, {}, &Memory::bytes).bytes;
    }

private:
    template <typename Real>
    class Builder;
    struct Memory {
        std::shared_ptr<std::byte> memory;
        std::size_t bytes = 0;
    };

    int extraBits_;
    bool isPacked_ = false;
    std::array<Memory, partCount> parts_;
};

}  // namespace mandelscope
