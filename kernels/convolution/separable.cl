// Some filters are a column times a row: the box, the Gaussian and Sobel's among them. Filtering
// down and then across gives the same picture with width + height multiply-adds for each pixel
// instead of width x height. The price is a second trip through memory.

#include "band.h"

// Launched twice: with the column as a filter one pixel wide, then with the row on that result.
kernel void separable(global const float* in, global float* out, Weights weights, Band band) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= band.outWidth || y >= band.outHeight) return;
    const int left = band.left + x;
    const int top = band.top + y;

    float sum = 0;
    if (liesInside(band, left, top, band.filterWidth, band.filterHeight)) {
        global const float* first = in + top * band.inWidth + left;
        const int taps = band.filterWidth * band.filterHeight;
        const int step = band.filterWidth == 1 ? band.inWidth : 1;
        for (int tap = 0; tap < taps; ++tap) sum += weights[tap] * first[tap * step];
    } else {
        sum = sumAtEdge(in, weights, band, left, top);
    }
    out[y * band.outWidth + x] = sum;
}
