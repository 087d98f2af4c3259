// The textbook loops, on one core. The compiler may not reorder a sum of floats, so it cannot use
// the vector units here: each multiply-add waits for the one before.

#pragma once

#include "core/convolution/host_block.hpp"

namespace mandelscope::convolution {

FOR_EACH_VECTOR_UNIT inline void serialLoops(const HostBlock& block) {
    const auto [filterWidth, filterHeight] = block.filter;
    for (int y = 0; y < block.size.height; ++y) {
        for (int x = 0; x < block.size.width; ++x) {
            float sum = 0;
            for (int row = 0; row < filterHeight; ++row) {
                const float* pixels = block.inputRow(y + row) + x;
                const float* weights = block.weightRow(row);
                for (int column = 0; column < filterWidth; ++column) sum += weights[column] * pixels[column];
            }
            block.outputRow(y)[x] = sum;
        }
    }
}

}  // namespace mandelscope::convolution
