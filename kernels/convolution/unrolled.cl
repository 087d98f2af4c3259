// The plain kernel, built anew for each size of filter. With the size known, the compiler writes the
// loop along a row out in full: no counter, no test, and every address a constant offset.

#ifndef FILTER_WIDTH
#define FILTER_WIDTH 3
#define FILTER_HEIGHT 3
#endif

#include "band.h"

kernel void unrolled(global const float* in, global float* out, Weights weights, Band band) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= band.outWidth || y >= band.outHeight) return;
    const int left = band.left + x;
    const int top = band.top + y;

    float sum = 0;
    if (liesInside(band, left, top, FILTER_WIDTH, FILTER_HEIGHT)) {
        for (int row = 0; row < FILTER_HEIGHT; ++row) {
            global const float* pixels = in + (top + row) * band.inWidth + left;
#pragma unroll
            for (int column = 0; column < FILTER_WIDTH; ++column) {
                sum += weights[row * FILTER_WIDTH + column] * pixels[column];
            }
        }
    } else {
        sum = sumAtEdge(in, weights, band, left, top);
    }
    out[y * band.outWidth + x] = sum;
}
