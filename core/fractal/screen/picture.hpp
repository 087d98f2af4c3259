#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/fractal/plan/renderer.hpp"
#include "core/fractal/shade/colour_map.hpp"

namespace mandelscope {

/// A finished tile. Its grids are shared by every picture that shows it.
struct Tile {
    Rect rect;
    int device = 0;
    LeaseId lease = 0;
    Instant finished;
    Duration time{};  ///< Its part of its lease's time, by iterations.
    double iterations = 0;
    std::shared_ptr<const CountGrid> counts;
    std::shared_ptr<const CountGrid> fineCounts;  ///< Four to a pixel, once the view has rested.
    std::shared_ptr<const PixelGrid> pixels;
};

/// A frame as far as it has got. Immutable once published, so any thread may read it.
struct Picture {
    FrameSpec frame;
    /// After a pan, tiles at the edges reach past the frame.
    std::vector<Tile> tiles;
    std::shared_ptr<const ColourMap> colours;
    /// Of the latest run to have finished; null while the first is under way.
    std::shared_ptr<const FrameReport> report;
    /// Pictures of one series differ only by a pan, by colours or by more tiles: the newest replaces the
    /// rest.
    std::uint64_t series = 0;
    bool complete = false;
    bool preview = false;
    /// A preview's tiles joined, so that they can be enlarged smoothly.
    std::shared_ptr<const PixelGrid> joined;

    /// A complete picture of these pixels, with no counts.
    static Picture ofPixels(const View& view, PixelGrid pixels);

    [[nodiscard]] PixelGrid pixels() const;
    [[nodiscard]] CountGrid counts() const;
    [[nodiscard]] const Tile* tileAt(Point position) const;
};

}  // namespace mandelscope
