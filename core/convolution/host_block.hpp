#pragma once

#include "core/base/grid.hpp"

// Builds a function for each generation of x86-64, and picks one when the program starts.
// ThreadSanitizer is not ready that early.
#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__)
#define FOR_EACH_VECTOR_UNIT __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_EACH_VECTOR_UNIT
#endif

namespace mandelscope::convolution {

/// A rectangle of the result, for one of the host's loops. Its input includes the halo, so the
/// loops know nothing of borders.
struct HostBlock {
    GridView<float> input;
    const float* weights = nullptr;
    Size filter;
    float* output = nullptr;
    std::ptrdiff_t outputStride = 0;
    Size size;

    [[nodiscard]] const float* inputRow(int y) const { return input.first + y * input.stride; }
    [[nodiscard]] const float* weightRow(int row) const { return weights + row * filter.width; }
    [[nodiscard]] float* outputRow(int y) const { return output + y * outputStride; }
};

}  // namespace mandelscope::convolution
