#pragma once

// Costly reference orbits on disk. It is only ever a saving: whatever cannot be read or written is left
// alone.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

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

private:
    std::filesystem::path folder_;
};

}  // namespace mandelscope
