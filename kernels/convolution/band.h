// What every convolution kernel is told, and what it finds beyond the picture's edge.
//
// All of them add a pixel's products in one order, row after row, so they give the same bits.
// The host has already turned the filter round if it is to convolve and not to correlate.

#define INLINE static inline __attribute__((always_inline))

enum Border { CLAMP, MIRROR, WRAP, ZERO, VALID };

// A band of the picture. Its input has a halo: the extra rows that the filter reaches.
typedef struct {
    int inWidth, inHeight;
    int outWidth, outHeight;
    int left, top;  // The input pixel under the first weight, for output (0, 0). May be negative.
    int filterWidth, filterHeight;
    int border;
} Band;

// Constant memory is the quickest way to tell all work-items one number, but there is little of it.
#if defined(FILTER_WIDTH) && FILTER_WIDTH * FILTER_HEIGHT <= 4096
typedef constant float* Weights;
#else
typedef global const float* Weights;
#endif

#define NOWHERE (-1)

// The row or column that stands in for `i`.
INLINE int locate(int i, int size, int border) {
    if (i >= 0 && i < size) return i;
    if (border == ZERO) return NOWHERE;
    if (border == WRAP) return (i % size + size) % size;
    if (border == MIRROR && size > 1) {
        const int period = 2 * size - 2;
        const int phase = abs(i) % period;
        return min(phase, period - phase);
    }
    return i < 0 ? 0 : size - 1;
}

INLINE float pixelAt(global const float* in, Band band, int x, int y) {
    x = locate(x, band.inWidth, band.border);
    y = locate(y, band.inHeight, band.border);
    return x == NOWHERE || y == NOWHERE ? 0 : in[y * band.inWidth + x];
}

INLINE bool liesInside(Band band, int left, int top, int width, int height) {
    return left >= 0 && top >= 0 && left + width <= band.inWidth && top + height <= band.inHeight;
}

// The careful way, for the few pixels whose neighbourhood crosses an edge.
INLINE float sumAtEdge(global const float* in, Weights weights, Band band, int left, int top) {
    float sum = 0;
    for (int row = 0; row < band.filterHeight; ++row) {
        for (int column = 0; column < band.filterWidth; ++column) {
            sum += weights[row * band.filterWidth + column] * pixelAt(in, band, left + column, top + row);
        }
    }
    return sum;
}
