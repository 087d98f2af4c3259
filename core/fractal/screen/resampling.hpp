#pragma once

// The inner loops of putting a picture on the screen. Each fills or changes a piece of one row.

#include <array>
#include <span>
#include <vector>

#include "core/colour/device_colours.hpp"
#include "core/fractal/shade/pixels.hpp"

namespace mandelscope {

/// Reads `source` along a line: at `from`, `from + step` and so on. Beyond its edges, they are repeated.
void sampleNearest(const PixelGrid& source, Point from, Point step, std::span<Pixel> target);
/// The same, between the four nearest pixels.
void sampleSmoothly(const PixelGrid& source, Point from, Point step, std::span<Pixel> target);

/// The same result for many screen rows that run along the source's, several times quicker: each source row
/// is enlarged once, and a screen row is then only a mix of two of those.
class EnlargedRows {
public:
    /// Screen rows have `length` pixels, which lie at `left`, `left + step` and so on in the source.
    EnlargedRows(const PixelGrid& source, double left, double step, int length);

    /// The pixels from number `first` on, of the row that lies at `y` in the source.
    void sample(double y, int first, std::span<Pixel> target);

private:
    struct Row {
        int y = -1;
        std::vector<Pixel> pixels;
    };

    const Pixel* enlarged(int y);

    const PixelGrid& source_;
    double left_;
    double step_;
    std::array<Row, 4> recent_;
};

/// Leaves the pixels only their lightness.
void applyDye(std::span<Pixel> pixels, const Dye& dye);

}  // namespace mandelscope
