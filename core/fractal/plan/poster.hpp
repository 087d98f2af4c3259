#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "core/fractal/plan/survey.hpp"
#include "core/fractal/scene.hpp"
#include "core/fractal/shade/colour_map.hpp"

namespace mandelscope {

inline constexpr int mostSupersampling = 8;

/// A picture to keep, of any size.
struct Poster {
    Scene scene;
    Size size{1920, 1080};
    int supersample = 1;  ///< Samples along each side of a pixel.
    bool overlay = false;
    RenderSettings settings;
};

/// Throws InputError.
void checkLimits(const Poster& poster);

/// Settles whatever the location leaves automatic, and surveys the picture only if something is.
Survey settle(Job& job, Renderer& renderer, const Poster& poster, bool needsColours);

/// Where a poster goes. Each sink that is set gets all rows, from the top, a few at a time.
struct PosterOutput {
    std::function<void(GridView<Pixel>)> pixels;
    /// At the pixels' centres, so supersampling makes them cost a pass of their own.
    std::function<void(GridView<Count>)> counts;
    std::function<void(GridView<std::int32_t>)> owners;
    /// A poster of up to this many samples is one run. A larger one is cut into bands of a quarter as many.
    std::size_t mostSamplesInOneRun = std::size_t{8192} * 8192;
    /// The stretch of the job's progress to cover.
    double progressFrom = 0;
    double progressTo = 1;
};

/// The report is of all bands together.
FrameReport drawPoster(Job& job, Renderer& renderer, const Poster& poster, const Survey& settled,
                       const PosterOutput& output);

}  // namespace mandelscope
