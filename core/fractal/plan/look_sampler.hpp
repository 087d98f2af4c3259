#pragma once

#include <span>
#include <vector>

#include "core/fractal/plan/poster.hpp"
#include "core/fractal/shade/colour_map.hpp"

namespace mandelscope {

/// Draws one view small, in many looks. Use it from one job at a time.
class LookSampler {
public:
    std::vector<PixelGrid> drawLooks(Job& job, const Scene& scene, Size size, std::span<const Look> looks) {
        const Survey settled = settle(job, renderer_, {scene, size, 1}, true);
        CountGrid counts(size);
        renderer_.render(job, {scene.view, size, settled.iterations}, {}, counts, 0, {.rehearsal = true});
        std::vector<PixelGrid> pictures;
        pictures.reserve(looks.size());
        for (const Look& look : looks)
            pictures.push_back(ColourMap(look, settled.range).paint(counts.view(), size.height));
        return pictures;
    }

private:
    Renderer renderer_;
};

}  // namespace mandelscope
