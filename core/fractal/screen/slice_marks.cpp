#include "core/fractal/screen/slice_marks.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/colour/device_colours.hpp"
#include "core/fractal/screen/number_plate.hpp"

namespace mandelscope {
namespace {

constexpr Pixel outlineInk = 0xFF101216;

Pixel rimColour(int device) {
    return mixed(deviceColour(device), 0xFFFFFFFF, 0.4);
}

/// Borders between slices: lines, so either their width or their height is 0.
std::vector<Rect> bordersOf(std::span<const std::vector<OwnedRun>> rows) {
    std::vector<Rect> borders;
    std::span<const OwnedRun> above;
    for (int y = 0; const std::vector<OwnedRun>& runs : rows) {
        for (std::size_t i = 1; i < runs.size(); ++i) {
            if (runs[i].device != runs[i - 1].device) borders.push_back({runs[i].begin, y, 0, 1});
        }
        for (std::span<const OwnedRun> row = runs; !row.empty() && !above.empty();) {
            const int begin = std::max(row.front().begin, above.front().begin);
            const int end = std::min(row.front().end, above.front().end);
            if (begin < end && row.front().device != above.front().device)
                borders.push_back({begin, y, end - begin, 0});
            std::span<const OwnedRun>& finished = row.front().end == end ? row : above;
            finished = finished.subspan(1);
        }
        above = runs;
        ++y;
    }
    return borders;
}

// Level borders reach past their ends, which fills the corners.
Rect thickened(const Rect& border, int by) {
    return border.height == 0 ? border.grownBy(by) : Rect{border.x - by, border.y, 2 * by, 1};
}

/// For each cell, the side of the largest square of one owner that has it as its top left corner.
Grid<int> squaresIn(const Grid<int>& owners) {
    Grid<int> sides(owners.size(), 1);
    for (int y = owners.size().height - 2; y >= 0; --y) {
        for (int x = owners.size().width - 2; x >= 0; --x) {
            const int owner = owners.at(x, y);
            if (owner == owners.at(x + 1, y) && owner == owners.at(x, y + 1) &&
                owner == owners.at(x + 1, y + 1))
                sides.at(x, y) += std::min({sides.at(x + 1, y), sides.at(x, y + 1), sides.at(x + 1, y + 1)});
        }
    }
    return sides;
}

/// Takes the slice around a cell out of `owners`, and returns the first of its largest squares.
Rect takeSlice(Grid<int>& owners, const Grid<int>& sides, int firstX, int firstY) {
    const int owner = std::exchange(owners.at(firstX, firstY), -1);
    Rect best;
    for (std::vector<std::pair<int, int>> open{{firstX, firstY}}; !open.empty();) {
        const auto [x, y] = open.back();
        open.pop_back();
        const int side = sides.at(x, y);
        if (std::tuple(side, best.y, best.x) > std::tuple(best.width, y, x)) best = {x, y, side, side};
        for (const auto& [nextX, nextY] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
            if (!Rect::covering(owners.size()).contains({nextX + 0.5, nextY + 0.5}) ||
                owners.at(nextX, nextY) != owner)
                continue;
            owners.at(nextX, nextY) = -1;
            open.emplace_back(nextX, nextY);
        }
    }
    return best;
}

}  // namespace

int outlineWidth(int pictureHeight) {
    return pictureHeight < 200 ? 2 : std::min(3 + pictureHeight / 800, 6);
}

void drawOutlines(PixelGrid& pixels, std::span<const std::vector<OwnedRun>> rows, int width) {
    const Rect all{0, 0, pixels.size().width, static_cast<int>(rows.size())};
    const std::vector<Rect> borders = bordersOf(rows);
    for (const Rect& border : borders) {
        const Rect rim = thickened(border, width).intersected(all);
        for (int y = rim.y; y < rim.bottom(); ++y) {
            const std::vector<OwnedRun>& runs = rows[static_cast<std::size_t>(y)];
            for (auto run = std::ranges::upper_bound(runs, rim.x, {}, &OwnedRun::end);
                 run != runs.end() && run->begin < rim.right(); ++run) {
                pixels.fill(rim.intersected({run->begin, y, run->end - run->begin, 1}),
                            rimColour(run->device));
            }
        }
    }
    for (const Rect& border : borders)
        pixels.fill(thickened(border, std::max(1, width / 3)).intersected(all), outlineInk);
}

std::vector<SliceNumber> numberSlices(const Rect& area, int pictureHeight,
                                      const std::function<int(Point)>& ownerAt) {
    constexpr int smallestPlate = 12;
    const int cell = area.area() > 5'000'000 ? 16 : 8;
    Grid<int> owners({area.width / cell, area.height / cell});
    for (int y = 0; y < owners.size().height; ++y) {
        for (int x = 0; x < owners.size().width; ++x)
            owners.at(x, y) = ownerAt({area.x + (x + 0.5) * cell, area.y + (y + 0.5) * cell});
    }
    const Grid<int> sides = squaresIn(owners);
    const int inset = outlineWidth(pictureHeight) + 2;
    std::vector<SliceNumber> numbers;
    for (int y = 0; y < owners.size().height; ++y) {
        for (int x = 0; x < owners.size().width; ++x) {
            const int device = owners.at(x, y);
            if (device < 0) continue;
            Rect room = takeSlice(owners, sides, x, y).times(cell).movedBy(area.x, area.y);
            const int least = std::max(18, pictureHeight / 40);
            const int wanted = std::clamp(room.width / 3, least, std::max(least, pictureHeight / 12));
            const Size plate = plateSize(device, std::min(wanted, room.width - 2 * inset) / 2 * 2);
            if (plate.height < smallestPlate || plate.width > room.width - 2 * inset) continue;
            // Cells only find the corner roughly, and a number must not wobble in it during a pan.
            const Point first{room.x + 0.5 * cell, room.y + 0.5 * cell};
            const auto stepsToBorder = [&](int dx, int dy, int most) {
                int steps = 0;
                while (steps < most &&
                       ownerAt({first.x + dx * (steps + 0.5), first.y + dy * (steps + 0.5)}) == device)
                    ++steps;
                return steps;
            };
            room = room.movedBy(cell / 2 - stepsToBorder(-1, 0, room.x == area.x ? cell / 2 : cell),
                                cell / 2 - stepsToBorder(0, -1, room.y == area.y ? cell / 2 : cell));
            numbers.push_back({device, {room.x + inset, room.y + inset, plate.width, plate.height}});
        }
    }
    return numbers;
}

void drawNumber(PixelGrid& pixels, int left, int top, const SliceNumber& number) {
    const Rect place = number.place.movedBy(-left, -top);
    const Rect shown = place.intersected(Rect::covering(pixels.size()));
    if (shown.area() == 0) return;
    const Grid<PlatePixel>& plate = numberPlate(number.device, place.height);
    const Pixel ground = rimColour(number.device);
    for (int y = shown.y; y < shown.bottom(); ++y) {
        for (int x = shown.x; x < shown.right(); ++x) {
            const PlatePixel& part = plate.at(x - place.x, y - place.y);
            pixels.at(x, y) = mixed(pixels.at(x, y), mixed(ground, outlineInk, part.ink), part.cover);
        }
    }
}

}  // namespace mandelscope
