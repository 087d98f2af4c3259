// OpenMP as it is usually written: `omp parallel for` deals the picture's blocks to all cores, and
// `omp simd` goes on the innermost loop, along a row of the filter. But such a row barely fills one
// vector, and the vector's lanes must then be added up, for every row of every pixel.

#pragma once

#include "core/convolution/host_block.hpp"

namespace mandelscope::convolution {

FOR_EACH_VECTOR_UNIT inline void vectorsAlongTaps(const HostBlock& block) {
    const int filterWidth = block.filter.width;
    for (int y = 0; y < block.size.height; ++y) {
        for (int x = 0; x < block.size.width; ++x) {
            float sum = 0;
            for (int row = 0; row < block.filter.height; ++row) {
                const float* pixels = block.inputRow(y + row) + x;
                const float* weights = block.weightRow(row);
                // Four lanes, since wider vectors make it slower still.
#pragma omp simd simdlen(4) reduction(+ : sum)
                for (int column = 0; column < filterWidth; ++column) sum += weights[column] * pixels[column];
            }
            block.outputRow(y)[x] = sum;
        }
    }
}

}  // namespace mandelscope::convolution
