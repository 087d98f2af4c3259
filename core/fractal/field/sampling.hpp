#pragma once

#include <cstdint>

namespace mandelscope {

inline constexpr int finestGrid = 8;
inline constexpr int mostJitteredSamples = 1024;

/// Where a pixel's samples lie: on a grid, or jittered, but not both.
struct Sampling {
    int grid = 1;  ///< Samples along each side of a pixel.
    /// At most this many: the first at the centre, and others only until the pixel has converged.
    int jittered = 1;

    [[nodiscard]] int perPixel() const { return grid * grid * jittered; }
    bool operator==(const Sampling&) const = default;
};

// kernels/fractal/sampling.h has copies of these three.

/// Makes a frame one octave of an exponential map round its view's centre. Its columns go anticlockwise from
/// the right, and its rows inward. Distances stay in the pixels of the flat view.
struct Rings {
    float radius = 0;  ///< Of the outer edge, in the flat view's pixels; 0 for a flat picture.
    float turnsPerColumn = 0;
    float octavesPerRow = 0;
    float inset = 0.5;  ///< Of a sample in its cell.

    bool operator==(const Rings&) const = default;
};

/// Motion blur: by how many pixels the point under each pixel moves while the shutter is open. Only jittered
/// samples follow it.
struct Drift {
    float x = 0, xPerColumn = 0, xPerRow = 0;
    float y = 0, yPerColumn = 0, yPerRow = 0;

    bool operator==(const Drift&) const = default;
};

/// How a frame's samples depart from its view's flat and still grid.
struct Warp {
    Rings rings;
    Drift drift;

    bool operator==(const Warp&) const = default;
};

/// Throws InputError.
void checkLimits(Sampling sampling);

/// A term of van der Corput's sequence, in 2^-32. Those of bases 2 and 3 together are Halton's points.
std::uint32_t radicalInverse(std::uint32_t index, std::uint32_t base);

/// Pixels are judged after 4, 16, 64 and 256 samples. The first such number above `samples`.
int nextJudgement(int samples);

}  // namespace mandelscope
