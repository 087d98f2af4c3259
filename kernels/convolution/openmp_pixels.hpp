// The same cores and the same arithmetic, with the loops turned inside out: the innermost runs
// across pixels. Each lane now owns a pixel, so every vector is full, nothing is added up across
// lanes, and eight vectors of sums advance without waiting for each other.

#pragma once

#include <algorithm>

#include "core/convolution/host_block.hpp"

namespace mandelscope::convolution {

// Computes Vectors x Lanes pixels from (x, y) on. Constant sizes let the sums stay in registers.
template <int Vectors, int Lanes>
[[gnu::always_inline]] inline void sumRun(const HostBlock& block, int x, int y) {
    float sums[Vectors][Lanes] = {};
    for (int row = 0; row < block.filter.height; ++row) {
        for (int column = 0; column < block.filter.width; ++column) {
            const float weight = block.weightRow(row)[column];
            const float* pixels = block.inputRow(y + row) + x + column;
#pragma GCC unroll 8
            for (int v = 0; v < Vectors; ++v) {
#pragma omp simd
                for (int lane = 0; lane < Lanes; ++lane) sums[v][lane] += weight * pixels[v * Lanes + lane];
            }
        }
    }
#pragma GCC unroll 8
    for (int v = 0; v < Vectors; ++v) {
        float* target = block.outputRow(y) + x + v * Lanes;
#pragma omp simd
        for (int lane = 0; lane < Lanes; ++lane) target[lane] = sums[v][lane];
    }
}

FOR_EACH_VECTOR_UNIT inline void vectorsAcrossPixels(const HostBlock& block) {
    for (int y = 0; y < block.size.height; ++y) {
        int x = 0;
        for (; x + 64 <= block.size.width; x += 64) sumRun<8, 8>(block, x, y);
        for (; x + 8 <= block.size.width; x += 8) sumRun<1, 8>(block, x, y);
        for (; x < block.size.width; ++x) sumRun<1, 1>(block, x, y);
    }
}

}  // namespace mandelscope::convolution
