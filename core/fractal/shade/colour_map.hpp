#pragma once

#include <vector>

#include "core/base/count.hpp"
#include "core/fractal/shade/colour_range.hpp"
#include "core/fractal/shade/look.hpp"
#include "core/fractal/shade/pixels.hpp"

namespace mandelscope {

/// Turns counts into pixels. Immutable, so any number of threads may share one.
class ColourMap {
public:
    ColourMap(Look look, ColourRange range);

    /// Each pixel is the mean, in linear light, of `supersample` x `supersample` counts.
    /// `pictureHeight`, in pixels, keeps relief equally steep at every size. Relief looks at a
    /// count's neighbours, so bands that must join exactly need a row of overlap.
    [[nodiscard]] PixelGrid paint(GridView<Count> counts, int pictureHeight, int supersample = 1) const;

    [[nodiscard]] const Look& look() const { return look_; }
    [[nodiscard]] const ColourRange& range() const { return range_; }
    /// Whether the two give every count the same colour.
    [[nodiscard]] bool paintsLike(const Look& look, const ColourRange& range) const;

private:
    [[nodiscard]] double positionOf(const Count& count) const;
    void shade(PixelGrid& pixels, GridView<Count> counts, int pictureHeight) const;

    Look look_;
    ColourRange range_;
    std::vector<Pixel> gradient_;
};

}  // namespace mandelscope
