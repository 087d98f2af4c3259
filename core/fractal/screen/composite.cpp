#include "core/fractal/screen/composite.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/colour/device_colours.hpp"
#include "core/fractal/screen/resampling.hpp"

namespace mandelscope {
namespace {

/// Pixels of one screen row that come from one tile.
struct OwnedRun {
    int begin = 0;
    int end = 0;
    const Tile* tile = nullptr;
};

/// The lines between a picture's tiles, along one axis.
class Cuts {
public:
    Cuts(const Picture& picture, int Rect::* start, int Rect::* length, bool endless) {
        for (const Tile& tile : picture.tiles) {
            lines_.push_back(tile.rect.*start);
            lines_.push_back(tile.rect.*start + tile.rect.*length);
        }
        std::ranges::sort(lines_);
        lines_.erase(std::unique(lines_.begin(), lines_.end()), lines_.end());
        if (endless && !lines_.empty()) lines_ = std::vector(lines_.begin() + 1, lines_.end() - 1);
    }

    [[nodiscard]] int cells() const { return static_cast<int>(lines_.size()) + 1; }
    /// Walks from the last answer, since the next is nearly always beside it.
    int cellAt(double position) {
        while (cell_ > 0 && position < lines_[cell_ - 1]) --cell_;
        while (cell_ < lines_.size() && position >= lines_[cell_]) ++cell_;
        return static_cast<int>(cell_);
    }

    /// How many positions, this one and those that follow at intervals of `step`, lie in its cell.
    [[nodiscard]] double stepsWithin(int cell, double position, double step) const {
        const auto index = static_cast<std::size_t>(cell);
        if (step > 0 && index < lines_.size()) return std::ceil((lines_[index] - position) / step);
        if (step < 0 && index > 0) return std::floor((lines_[index - 1] - position) / step) + 1;
        return std::numeric_limits<double>::infinity();
    }

private:
    std::vector<double> lines_;
    std::size_t cell_ = 0;
};

class LayerReader {
public:
    /// `left` and `length` are those of the screen rows that it will be asked for.
    LayerReader(const PlacedPicture& layer, LayerReader* below, double left, int length)
        : layer_(layer),
          below_(below),
          columns_(*layer.picture, &Rect::x, &Rect::width, below == nullptr),
          rows_(*layer.picture, &Rect::y, &Rect::height, below == nullptr),
          tiles_({columns_.cells(), rows_.cells()}) {
        const PixelMap& map = layer.fromScreen;
        if (isSmooth() && map.right.y == 0 && map.down.x == 0)
            enlarged_.emplace(*layer.picture->joined, map({left, 0}).x, map.right.x, length);
        for (const Tile& tile : layer.picture->tiles) {
            const int column = columns_.cellAt(tile.rect.x);
            const int row = rows_.cellAt(tile.rect.y);
            tiles_.fill({column, row, columns_.cellAt(tile.rect.right() - 1) - column + 1,
                         rows_.cellAt(tile.rect.bottom() - 1) - row + 1},
                        &tile);
        }
    }

    /// Paints part of the row whose first pixel is at `start` on the screen, and leaves its gaps to the
    /// layers below.
    void paint(Pixel* target, Point start, int begin, int end, std::vector<OwnedRun>& painted) {
        const Point step = layer_.fromScreen.right;
        while (begin < end) {
            const Point from = layer_.fromScreen({start.x + begin, start.y});
            const int column = columns_.cellAt(from.x);
            const int row = rows_.cellAt(from.y);
            const auto length =
                static_cast<int>(std::clamp<double>(std::min(columns_.stepsWithin(column, from.x, step.x),
                                                             rows_.stepsWithin(row, from.y, step.y)),
                                                    1, end - begin));
            if (const Tile* tile = tiles_.at(column, row)) {
                paintFrom(*tile, from, begin, {target + begin, static_cast<std::size_t>(length)});
                painted.push_back({begin, begin + length, tile});
            } else if (below_ != nullptr) {
                below_->paint(target, start, begin, begin + length, painted);
            }
            begin += length;
        }
    }

private:
    [[nodiscard]] bool isSmooth() const { return layer_.picture->joined && layer_.picture->complete; }

    void paintFrom(const Tile& tile, Point from, int first, std::span<Pixel> target) {
        const Picture& picture = *layer_.picture;
        const Point step = layer_.fromScreen.right;
        if (enlarged_) {
            enlarged_->sample(from.y, first, target);
        } else if (isSmooth()) {
            sampleSmoothly(*picture.joined, from, step, target);
        } else {
            sampleNearest(*tile.pixels, {from.x - tile.rect.x, from.y - tile.rect.y}, step, target);
        }
        if (layer_.tints.empty()) return;
        const Tint& tint = layer_.tints[static_cast<std::size_t>(&tile - picture.tiles.data())];
        blend(target, tint.colour, tint.strength);
    }

    const PlacedPicture& layer_;
    LayerReader* below_;
    Cuts columns_;
    Cuts rows_;
    Grid<const Tile*> tiles_;
    std::optional<EnlargedRows> enlarged_;
};

// Strong on both sides where a device's ground ends, faint between two of its own tiles.
void outline(const Tile& first, std::span<Pixel> firstSide, const Tile& second, std::span<Pixel> secondSide) {
    if (&first == &second) return;
    const bool border = first.device != second.device;
    blend(firstSide, deviceColour(first.device), border ? overlayOutline : overlayTint);
    if (border) blend(secondSide, deviceColour(second.device), overlayOutline);
}

void outlineRow(PixelGrid& strip, int y, std::span<const OwnedRun> row, std::span<const OwnedRun> above) {
    for (std::size_t i = 1; i < row.size(); ++i) {
        outline(*row[i - 1].tile, {&strip.at(row[i - 1].end - 1, y), 1}, *row[i].tile,
                {&strip.at(row[i].begin, y), 1});
    }
    while (!row.empty() && !above.empty()) {
        const int begin = std::max(row.front().begin, above.front().begin);
        const int end = std::min(row.front().end, above.front().end);
        const auto length = static_cast<std::size_t>(std::max(0, end - begin));
        outline(*above.front().tile, {&strip.at(begin, y - 1), length}, *row.front().tile,
                {&strip.at(begin, y), length});
        std::span<const OwnedRun>& finished = row.front().end == end ? row : above;
        finished = finished.subspan(1);
    }
}

}  // namespace

std::vector<Tint> ownerTints(const Picture& picture) {
    std::vector<Tint> tints;
    tints.reserve(picture.tiles.size());
    for (const Tile& tile : picture.tiles) tints.push_back({deviceColour(tile.device), overlayTint});
    return tints;
}

void composite(std::span<const PlacedPicture> layers, bool outlineDevices, const Rect& area,
               const ShowStrip& show) {
    if (layers.empty()) return;
    std::vector<LayerReader> readers;
    readers.reserve(layers.size());
    for (const PlacedPicture& layer : layers)
        readers.emplace_back(layer, readers.empty() ? nullptr : &readers.back(), area.x - 0.5,
                             area.width + 2);
    // A margin of one pixel, since an outline depends on the neighbours.
    constexpr int stripHeight = 32;
    PixelGrid strip({area.width + 2, stripHeight + 2});
    std::vector<OwnedRun> row;
    std::vector<OwnedRun> above;
    for (int top = area.y; top < area.bottom(); top += stripHeight) {
        const int height = std::min(stripHeight, area.bottom() - top);
        row.clear();
        for (int y = 0; y < height + 2; ++y) {
            row.swap(above);
            row.clear();
            readers.back().paint(&strip.at(0, y), {area.x - 0.5, top + y - 0.5}, 0, area.width + 2, row);
            if (outlineDevices) outlineRow(strip, y, row, above);
        }
        show(strip.view().part({1, 1, area.width, height}), {area.x, top, area.width, height});
    }
}

}  // namespace mandelscope
