#include "core/fractal/field/tiling.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/fractal/field/request.hpp"

namespace mandelscope {
namespace {

constexpr std::size_t mostTiles = std::size_t{1} << 24;

std::vector<int> linesAcross(int from, int to, int extent, int tileSize,
                             const std::vector<double>& sliceEnds) {
    std::vector<int> lines{from};
    for (const double sliceEnd : sliceEnds) {
        const int end = std::min(to, static_cast<int>(std::lround(sliceEnd * extent)));
        const auto nextMultiple = [&](int side) { return roundUp(lines.back() + 1, side); };
        while (lines.back() < end)
            lines.push_back(std::min({end, nextMultiple(tileSize), nextMultiple(regionSide)}));
    }
    return lines;
}

void shiftLines(std::vector<int>& lines, int by, int extent, int tileSize) {
    for (int& line : lines) line += by;
    while (lines.front() > 0) lines.insert(lines.begin(), lines.front() - tileSize);
    while (lines.back() < extent) lines.push_back(lines.back() + tileSize);
    lines.erase(std::ranges::lower_bound(lines, extent) + 1, lines.end());
    lines.erase(lines.begin(), std::ranges::upper_bound(lines, 0) - 1);
}

}  // namespace

Tiling::Tiling(Size picture, Rect area, int tileSize, const SplitPlan& plan) : tileSize_(tileSize) {
    const std::vector<double> uncut{1};
    const bool columns = plan.strategy == Strategy::Columns;
    const bool rows = cutsSlices(plan.strategy) && !columns;
    xs_ = linesAcross(area.x, area.right(), picture.width, tileSize, columns ? plan.sliceEnds : uncut);
    ys_ = linesAcross(area.y, area.bottom(), picture.height, tileSize, rows ? plan.sliceEnds : uncut);
    const std::size_t count = (xs_.size() - 1) * (ys_.size() - 1);
    if (count > mostTiles) {
        throw InputError(
            fmt::format("a tile size of {} makes {} tiles; the limit is {}", tileSize, count, mostTiles));
    }
}

void Tiling::shift(int dx, int dy, Size picture) {
    shiftLines(xs_, dx, picture.width, tileSize_);
    shiftLines(ys_, dy, picture.height, tileSize_);
}

std::vector<TileRect> Tiling::tiles() const {
    std::vector<TileRect> tiles;
    for (std::size_t row = 0; row + 1 < ys_.size(); ++row) {
        for (std::size_t column = 0; column + 1 < xs_.size(); ++column) {
            tiles.push_back({{xs_[column], ys_[row], xs_[column + 1] - xs_[column], ys_[row + 1] - ys_[row]},
                             static_cast<int>(column),
                             static_cast<int>(row)});
        }
    }
    return tiles;
}

Piece pieceFor(const TileRect& tile, int samplesPerPixel, Size picture, Strategy strategy) {
    const Point middle = tile.rect.centre();
    return {.weight = static_cast<double>(tile.rect.area()) * samplesPerPixel,
            .position = strategy == Strategy::Columns ? middle.x / picture.width : middle.y / picture.height,
            .turn = static_cast<std::size_t>(tile.column + tile.row)};
}

void sortOutwards(std::vector<TileRect>& tiles, Point focus) {
    std::ranges::stable_sort(tiles, {}, [&](const TileRect& tile) {
        const double dx = tile.rect.centre().x - focus.x;
        const double dy = tile.rect.centre().y - focus.y;
        return dx * dx + dy * dy;
    });
}

}  // namespace mandelscope
