#pragma once

// Costly reference orbits on disk. It is only ever a saving: whatever cannot be read or written is left
// alone.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "core/fractal/reference/reference_table.hpp"
#include "core/fractal/reference/track.hpp"

namespace mandelscope {

/// The orbits that serve pixels near one point.
struct Orbits {
    View centre;
    double log2Finest = 0;  ///< The deepest span that they are exact enough for.
    std::vector<Track> tracks;

    static Orbits startedAt(const View& centre, double log2Finest);
};

class OrbitCache {
public:
    static constexpr std::uintmax_t mostBytes = std::uintmax_t{2} << 30U;
    static constexpr std::size_t mostEntries = 100;

    explicit OrbitCache(const std::filesystem::path& cacheFolder) : folder_(cacheFolder / "references") {}

    /// The entry used last among those that are `near` to the frame and long enough for it.
    [[nodiscard]] std::optional<Orbits> find(
        const Demand& demand, const std::function<bool(const View&, double log2Finest)>& near) const;
    /// Then drops the entries that were used longest ago, until the rest are within the bounds.
    void store(const Orbits& orbits) const;

    /// A table of these orbits that somebody in this process still holds, or else a new one. The window, its
    /// searches and an export all find the same orbits here, and one table of them may take gigabytes.
    [[nodiscard]] static std::shared_ptr<const ReferenceTable> sharedTable(Job& job, const Orbits& orbits,
                                                                           bool doubles, int extraBits);

private:
    std::filesystem::path folder_;
};

}  // namespace mandelscope
