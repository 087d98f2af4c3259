#pragma once

#include <vector>

#include "core/base/geometry.hpp"
#include "core/schedule/scheduler.hpp"

namespace mandelscope {

/// A piece of a frame, in the picture's pixels.
struct TileRect {
    Rect rect;
    int column = 0;
    int row = 0;
};

/// The lines along which a picture is cut into tiles.
class Tiling {
public:
    Tiling() = default;
    /// Cuts `area` of a picture. No tile crosses the edge of a region or, under such a strategy, of a slice.
    Tiling(Size picture, Rect area, int tileSize, const SplitPlan& plan);

    /// Follows a pan: the lines move with the picture, tiles that left it are dropped, and whole new
    /// ones are added where it has been uncovered.
    void shift(int dx, int dy, Size picture);

    /// Row by row.
    [[nodiscard]] std::vector<TileRect> tiles() const;

private:
    int tileSize_ = 1;
    std::vector<int> xs_;
    std::vector<int> ys_;
};

/// Its weight is its samples.
Piece pieceFor(const TileRect& tile, int samplesPerPixel, Size picture, Strategy strategy);

/// Nearest to `focus` first.
void sortOutwards(std::vector<TileRect>& tiles, Point focus);

}  // namespace mandelscope
