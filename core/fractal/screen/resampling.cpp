#include "core/fractal/screen/resampling.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/base/vector_units.hpp"

namespace mandelscope {
namespace {

using Fixed = std::int64_t;
constexpr int fractionBits = 24;

Fixed fixed(double value) {
    return static_cast<Fixed>(value * (1 << fractionBits));
}

int cellOf(Fixed position, int cells) {
    return static_cast<int>(std::clamp<Fixed>(position >> fractionBits, 0, cells - 1));
}

Pixel weightOf(Fixed position) {
    return static_cast<Pixel>(position >> (fractionBits - 8)) & 0xFFU;
}

/// From `a` at weight 0 to `b` at 256, two channels to a multiplication.
Pixel between(Pixel a, Pixel b, Pixel weight) {
    constexpr Pixel even = 0x00FF00FF;
    const Pixel redAndBlue = ((a & even) * (256 - weight) + (b & even) * weight) >> 8U;
    const Pixel alphaAndGreen = (a >> 8U & even) * (256 - weight) + (b >> 8U & even) * weight;
    return (redAndBlue & even) | (alphaAndGreen & ~even);
}

FOR_EACH_VECTOR_UNIT
void mixRows(const Pixel* upper, const Pixel* lower, Pixel weight, std::span<Pixel> target) {
    const std::size_t count = target.size();
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) target[i] = between(upper[i], lower[i], weight);
}

}  // namespace

void sampleNearest(const PixelGrid& source, Point from, Point step, std::span<Pixel> target) {
    const auto [width, height] = source.size();
    const Fixed dx = fixed(step.x);
    const Fixed dy = fixed(step.y);
    Fixed x = fixed(from.x);
    Fixed y = fixed(from.y);
    const Fixed lastX = x + dx * (std::ssize(target) - 1);
    if (dy != 0 || std::min(x, lastX) < 0 || std::max(x, lastX) >= fixed(width)) {
        for (Pixel& pixel : target) {
            pixel = source.at(cellOf(x, width), cellOf(y, height));
            x += dx;
            y += dy;
        }
        return;
    }
    const Pixel* row = &source.at(0, cellOf(y, height));
    // The rows below are wanted next, and so many tiles lie side by side that the hardware loses track of
    // them.
    const Pixel* below = &source.at(0, cellOf(y + fixed(2), height));
    constexpr int pixelsInACacheLine = 16;
    for (int column = 0; column < std::min(width, 128); column += pixelsInACacheLine)
        __builtin_prefetch(below + column);
    if (dx == fixed(1)) {
        std::copy_n(row + (x >> fractionBits), target.size(), target.begin());
        return;
    }
    for (Pixel& pixel : target) {
        pixel = row[x >> fractionBits];
        x += dx;
    }
}

// In batches: first the neighbours are fetched one by one, then they are mixed in vector registers.
FOR_EACH_VECTOR_UNIT
void sampleSmoothly(const PixelGrid& source, Point from, Point step, std::span<Pixel> target) {
    constexpr std::size_t batch = 128;
    const int width = source.size().width;
    const int height = source.size().height;
    const Fixed dx = fixed(step.x);
    const Fixed dy = fixed(step.y);
    Fixed x = fixed(from.x - 0.5);
    Fixed y = fixed(from.y - 0.5);
    const auto columnAt = [&](Fixed position) {
        const int column = cellOf(position, width);
        return between(source.at(column, cellOf(y, height)), source.at(column, cellOf(y + fixed(1), height)),
                       weightOf(y));
    };
    std::array<Pixel, batch> lefts;
    std::array<Pixel, batch> rights;
    std::array<Pixel, batch> weights;
    for (; !target.empty(); target = target.subspan(std::min(batch, target.size()))) {
        const std::size_t count = std::min(batch, target.size());
        Pixel right = columnAt(x);
        for (std::size_t i = 0; i < count;) {
            const bool movesOneColumnOn = dy == 0 && dx > 0 && dx <= fixed(1);
            const Pixel left = movesOneColumnOn ? right : columnAt(x);
            right = columnAt(x + fixed(1));
            const Fixed column = x >> fractionBits;
            do {
                lefts[i] = left;
                rights[i] = right;
                weights[i] = weightOf(x);
                x += dx;
                y += dy;
            } while (++i < count && dy == 0 && x >> fractionBits == column);
        }
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) target[i] = between(lefts[i], rights[i], weights[i]);
    }
}

EnlargedRows::EnlargedRows(const PixelGrid& source, double left, double step, int length)
    : source_(source), left_(left), step_(step) {
    for (Row& row : recent_) row.pixels.resize(static_cast<std::size_t>(length));
}

const Pixel* EnlargedRows::enlarged(int y) {
    Row& row = recent_[static_cast<std::size_t>(y) % recent_.size()];
    if (std::exchange(row.y, y) != y) sampleSmoothly(source_, {left_, y + 0.5}, {step_, 0}, row.pixels);
    return row.pixels.data();
}

void EnlargedRows::sample(double y, int first, std::span<Pixel> target) {
    const Fixed top = fixed(y - 0.5);
    const int height = source_.size().height;
    mixRows(enlarged(cellOf(top, height)) + first, enlarged(cellOf(top + fixed(1), height)) + first,
            weightOf(top), target);
}

FOR_EACH_VECTOR_UNIT
void applyDye(std::span<Pixel> pixels, const Dye& dye) {
    const Pixel shade = dye.shade;
    const Pixel middle = dye.middle;
    const Pixel light = dye.light;
    const std::size_t count = pixels.size();
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        const Pixel pixel = pixels[i];
        // Luma, from 0 to 511.
        const Pixel luma =
            ((pixel >> 16U & 0xFFU) * 54 + (pixel >> 8U & 0xFFU) * 183 + (pixel & 0xFFU) * 19) >> 7U;
        const bool dark = luma < 256;
        // Shadows are lifted: a dark orange is a brown, so only what is nearly black may go all the way.
        const Pixel weight = dark ? 256 - ((256 - luma) * (256 - luma) >> 8U) : luma - 256;
        pixels[i] = between(dark ? shade : middle, dark ? middle : light, weight);
    }
}

}  // namespace mandelscope
