// The textbook kernel: one pixel for each work-item, and loops whose lengths are known only at run
// time. Each multiply-add waits for the one before, and brings two loads and a loop test with it.

#include "band.h"

kernel void plain(global const float* in, global float* out, Weights weights, Band band) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= band.outWidth || y >= band.outHeight) return;
    const int left = band.left + x;
    const int top = band.top + y;

    float sum = 0;
    if (liesInside(band, left, top, band.filterWidth, band.filterHeight)) {
        for (int row = 0; row < band.filterHeight; ++row) {
            for (int column = 0; column < band.filterWidth; ++column) {
                const float weight = weights[row * band.filterWidth + column];
                sum += weight * in[(top + row) * band.inWidth + left + column];
            }
        }
    } else {
        sum = sumAtEdge(in, weights, band, left, top);
    }
    out[y * band.outWidth + x] = sum;
}
