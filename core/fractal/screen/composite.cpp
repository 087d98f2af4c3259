#include "core/fractal/screen/composite.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/base/parallel.hpp"
#include "core/fractal/screen/resampling.hpp"
#include "core/fractal/screen/slice_marks.hpp"

namespace mandelscope {
namespace {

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
                if (painted.empty() || painted.back().device != tile->device)
                    painted.push_back({begin, begin, tile->device});
                painted.back().end = begin + length;
            } else if (below_ != nullptr) {
                below_->paint(target, start, begin, begin + length, painted);
            }
            begin += length;
        }
    }

    /// -1 where there is no tile.
    int ownerAt(Point position) {
        const Point from = layer_.fromScreen(position);
        const Tile* tile = tiles_.at(columns_.cellAt(from.x), rows_.cellAt(from.y));
        return tile != nullptr ? tile->device : below_ != nullptr ? below_->ownerAt(position) : -1;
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
        if (!layer_.dyes.empty())
            applyDye(target, layer_.dyes[static_cast<std::size_t>(&tile - picture.tiles.data())]);
    }

    const PlacedPicture& layer_;
    LayerReader* below_;
    Cuts columns_;
    Cuts rows_;
    Grid<const Tile*> tiles_;
    std::optional<EnlargedRows> enlarged_;
};

constexpr int rowsAtOnce = 48;

/// From the bottom up, for the screen rows of this area.
std::vector<LayerReader> readersFor(std::span<const PlacedPicture> layers, const Rect& area) {
    std::vector<LayerReader> readers;
    readers.reserve(layers.size());
    for (const PlacedPicture& layer : layers)
        readers.emplace_back(layer, readers.empty() ? nullptr : &readers.back(), area.x + 0.5, area.width);
    return readers;
}

void composeStrips(std::span<const PlacedPicture> layers, const std::optional<SliceMarks>& marks,
                   const std::vector<SliceNumber>& numbers, const Rect& area, const ShowStrip& show) {
    // An outline depends on the neighbours.
    const int margin = marks ? outlineWidth(marks->pictureHeight) : 0;
    const Rect wider = area.grownBy(margin);
    std::vector<LayerReader> readers = readersFor(layers, wider);
    LayerReader& topmost = readers.back();
    PixelGrid strip({wider.width, rowsAtOnce + 2 * margin});
    std::vector<std::vector<OwnedRun>> rows;
    for (int top = area.y; top < area.bottom(); top += rowsAtOnce) {
        const int height = std::min(rowsAtOnce, area.bottom() - top);
        const int rowCount = height + 2 * margin;
        rows.resize(static_cast<std::size_t>(rowCount));
        for (int y = 0; std::vector<OwnedRun> & runs : rows) {
            runs.clear();
            topmost.paint(&strip.at(0, y), {wider.x + 0.5, top - margin + y + 0.5}, 0, wider.width, runs);
            ++y;
        }
        if (marks) drawOutlines(strip, rows, margin);
        for (const SliceNumber& number : numbers) drawNumber(strip, wider.x, top - margin, number);
        show(strip.view().part({margin, margin, area.width, height}), {area.x, top, area.width, height});
    }
}

}  // namespace

std::vector<Dye> ownerDyes(const Picture& picture) {
    std::vector<Dye> dyes;
    dyes.reserve(picture.tiles.size());
    for (const Tile& tile : picture.tiles) dyes.push_back(deviceDye(tile.device));
    return dyes;
}

void composite(std::span<const PlacedPicture> layers, const std::optional<SliceMarks>& marks,
               const Rect& area, const ShowStrip& show, std::size_t cores) {
    if (layers.empty()) return;
    std::vector<SliceNumber> numbers;
    if (marks) {
        std::vector<LayerReader> readers = readersFor(layers, {0, 0, 1, 1});
        numbers = numberSlices(marks->numbered, marks->pictureHeight,
                               [&](Point position) { return readers.back().ownerAt(position); });
    }
    const int strips = divideRoundingUp(area.height, rowsAtOnce);
    const int bandHeight = rowsAtOnce * std::max(2, divideRoundingUp(strips, static_cast<int>(cores)));
    if (bandHeight >= area.height) return composeStrips(layers, marks, numbers, area, show);

    // Only the caller's thread may show anything.
    static thread_local PixelGrid kept;
    if (kept.size().width < area.width || kept.size().height < area.height) kept = PixelGrid(area.size());
    PixelGrid& whole = kept;
    const auto bands = static_cast<std::size_t>(divideRoundingUp(area.height, bandHeight));
    forEachInParallel(bands, bands, [&](std::size_t band) {
        const Rect rows{area.x, area.y + static_cast<int>(band) * bandHeight, area.width, bandHeight};
        composeStrips(layers, marks, numbers, rows.intersected(area),
                      [&](GridView<Pixel> pixels, const Rect& where) {
                          whole.paste(pixels, where.x - area.x, where.y - area.y);
                      });
    });
    show(whole.view().part(Rect::covering(area.size())), area);
}

}  // namespace mandelscope
