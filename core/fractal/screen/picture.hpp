#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/fractal/plan/resolve.hpp"

namespace mandelscope {

/// A finished tile. Its grids are shared by every picture that shows it.
struct Tile {
    Rect rect;
    int device = 0;
    LeaseId lease = 0;
    Instant finished;
    Duration time{};  ///< Its part of its lease's time, by iterations.
    double iterations = 0;
    std::shared_ptr<const FieldTile> field;  ///< At the pixels' centres.
    std::shared_ptr<const PixelGrid> pixels;
    int samples = 1;  ///< The most that any of those pixels has had.
};

/// A frame as far as it has got. Immutable once published, so any thread may read it.
struct Picture {
    FrameSpec frame;
    /// After a pan, tiles at the edges reach past the frame.
    std::vector<Tile> tiles;
    std::shared_ptr<const Shading> shading;
    std::optional<Resolved> resolved;  ///< Empty while the search for a limit goes on.
    /// Of the latest run to have finished; null while the first is under way.
    std::shared_ptr<const FrameReport> report;
    /// Pictures of one series differ only by a pan, by colours or by more tiles: the newest replaces the
    /// rest.
    std::uint64_t series = 0;
    bool complete = false;
    bool preview = false;
    /// A preview's tiles joined, so that they can be enlarged smoothly.
    std::shared_ptr<const PixelGrid> joined;

    /// A complete picture of these pixels, with no field.
    static Picture ofPixels(const View& view, PixelGrid pixels);

    [[nodiscard]] PixelGrid pixels() const;
    [[nodiscard]] CountGrid counts() const;
    [[nodiscard]] const Tile* tileAt(Point position) const;
};

}  // namespace mandelscope
