#pragma once

#include <memory>

#include "core/fractal/film/map_memory.hpp"
#include "core/fractal/shade/shading.hpp"

namespace mandelscope {

/// One frame to be read from a map.
struct Assembly {
    MapLayout layout;
    MapSight sight;
    MapContents contents;
    FrameSpec frame;
    std::shared_ptr<const Shading> shading;
};

/// Has the devices read, shade and average the frame's taps. It iterates nothing.
RunReport assemble(Job& job, Assembly order, PixelGrid& pixels, const RunOptions& options);

/// A tile's side for a frame with these samples. A lease has at least one tile, and must stay short.
int tileSideWith(Sampling sampling, int wanted);

}  // namespace mandelscope
