#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/fractal/field/tiling.hpp"
#include "core/fractal/shade/pixels.hpp"
#include "core/fractal/shade/shading.hpp"

namespace mandelscope {

/// What is wanted of each tile: its field, its pixels, or both.
struct Product {
    /// The counts and these channels, at the pixels' centres. With one sample a pixel, what the look needs
    /// comes too, so that the field can be shaded again.
    std::optional<Channels> field = Channels();
    std::shared_ptr<const Shading> shading;
    Sampling sampling;
    PixelFormat format = PixelFormat::Srgb8;

    /// Of the samples that are shaded or, if none are, delivered.
    [[nodiscard]] Needs needs() const;
};

/// In memory that is only lent. What was not asked for is empty.
struct TileResult {
    Rect rect;
    FieldView field;
    GridView<Pixel> pixels;
    GridView<DeepPixel> deepPixels;
};

/// Lists the tiles, once the slices are known.
using CutTiles = std::function<std::vector<TileRect>(const SplitPlan&)>;
/// Gets a finished tile by its number in that list. On many threads at once.
using DeliverTile = std::function<void(std::size_t, const TileResult&)>;

}  // namespace mandelscope
