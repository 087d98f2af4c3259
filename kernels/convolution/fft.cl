// Convolution by the fast Fourier transform. Filtering a picture is the same as multiplying its spectrum
// by the filter's, and that costs the same for any filter.
//
// The picture goes through in square tiles. A transform wraps around, which spoils the pixels whose
// neighbourhood leaves the tile, so tiles overlap by that much. The filter is real, and so never mixes
// real parts with imaginary ones: two tiles travel as one tile of complex numbers, a "pair".
//
// A work-group holds a strip of a pair in local memory: LANES columns, or rows, side by side in vectors.

#ifndef SIDE
#define SIDE 256
#define LANES 4
#endif

#include "band.h"

#define STRIPS (SIDE / LANES)
#define JOIN(a, b) a##b
#define WITH_LANES(name, lanes) JOIN(name, lanes)
#define LOAD WITH_LANES(vload, LANES)
#define STORE WITH_LANES(vstore, LANES)
#define SHARE_OUT(i, count) for (int i = get_local_id(0); i < (count); i += get_local_size(0))
#define FOR_MY_STRIPS(strip, pairs) \
    for (int strip = get_group_id(0); strip < (pairs) * STRIPS; strip += get_num_groups(0))

typedef WITH_LANES(float, LANES) Vector;
typedef struct {
    Vector re, im;
} Complex;

// Element i is exp(-2 pi I i / SIDE), worked out by the host in doubles.
typedef global const float2* Turns;

// Each round pairs every number with one that lies half as far away as in the round before. That leaves the
// frequencies shuffled, which does no harm: the filter's are shuffled alike, and `inverse` undoes it.
INLINE void forward(local Complex* line, Turns turns) {
    for (int gap = SIDE / 2, pace = 1; gap >= 1; gap /= 2, pace *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        SHARE_OUT(i, SIDE / 2) {
            const int within = i & (gap - 1);
            local Complex *a = line + 2 * i - within, *b = a + gap;
            const float2 turn = turns[within * pace];
            const Vector re = a->re - b->re, im = a->im - b->im;
            a->re += b->re;
            a->im += b->im;
            b->re = re * turn.x - im * turn.y;
            b->im = im * turn.x + re * turn.y;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// The same rounds backwards. The numbers come back SIDE times as large.
INLINE void inverse(local Complex* line, Turns turns) {
    for (int gap = 1, pace = SIDE / 2; gap < SIDE; gap *= 2, pace /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        SHARE_OUT(i, SIDE / 2) {
            const int within = i & (gap - 1);
            local Complex *a = line + 2 * i - within, *b = a + gap;
            const float2 turn = turns[within * pace];
            const Vector re = b->re * turn.x + b->im * turn.y, im = b->im * turn.x - b->re * turn.y;
            b->re = a->re - re;
            b->im = a->im - im;
            a->re += re;
            a->im += im;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Dealing the lanes out, even ones first, log2(LANES) times turns a square's columns into its rows.
INLINE void transpose(Vector* square) {
#pragma unroll
    for (int round = 1; round < LANES; round *= 2) {
        Vector dealt[LANES];
#pragma unroll
        for (int i = 0; i < LANES / 2; ++i) {
            dealt[i] = (Vector)(square[2 * i].even, square[2 * i + 1].even);
            dealt[LANES / 2 + i] = (Vector)(square[2 * i].odd, square[2 * i + 1].odd);
        }
#pragma unroll
        for (int i = 0; i < LANES; ++i) square[i] = dealt[i];
    }
}

// `pairs` holds strips of columns. A strip of rows has one square in each of them.
INLINE int squareOf(int rows, int columns) {
    return (rows - rows % STRIPS + columns) * SIDE + rows % STRIPS * LANES;
}

#define COPY_TRANSPOSED(to, from)                                                   \
    {                                                                               \
        Vector re[LANES], im[LANES];                                                \
        for (int i = 0; i < LANES; ++i) re[i] = (from)[i].re, im[i] = (from)[i].im; \
        transpose(re);                                                              \
        transpose(im);                                                              \
        for (int i = 0; i < LANES; ++i) (to)[i].re = re[i], (to)[i].im = im[i];     \
    }

// Where a strip of columns lies in the result, in the first tile of its pair and in the second.
INLINE int2 columnsOf(int strip, int firstPair, Band band) {
    const int step = SIDE - band.filterWidth + 1;
    return (2 * (firstPair + strip / STRIPS) + (int2)(0, 1)) * step + strip % STRIPS * LANES;
}

// Rows that no result needs count as zeros, so that the rounding is the same whatever else the device holds.
INLINE Vector pixelsAt(global const float* in, Band band, int x, int y) {
    if (y >= band.outHeight + band.filterHeight - 1) return 0;
    x += band.left;
    y += band.top;
    if (liesInside(band, x, y, LANES, 1)) return LOAD(0, in + y * band.inWidth + x);
    float pixels[LANES];
    for (int i = 0; i < LANES; ++i) pixels[i] = pixelAt(in, band, x + i, y);
    return LOAD(0, pixels);
}

INLINE void storeFirst(int count, Vector scaled, global float* to, global int* spoilt) {
    const Vector sums = scaled * (1.0f / (SIDE * SIDE));
    if (!all(isfinite(sums))) atomic_or(spoilt, 1);
    if (count >= LANES) {
        STORE(sums, 0, to);
        return;
    }
    float pixels[LANES];
    STORE(sums, 0, pixels);
    for (int i = 0; i < count; ++i) to[i] = pixels[i];
}

// Step 1: down the columns.
kernel void transformColumns(global const float* in, global Complex* pairs, Turns turns, Band band,
                             int firstPair, int pairCount) {
    local Complex line[SIDE];
    FOR_MY_STRIPS(strip, pairCount) {
        const int2 x = columnsOf(strip, firstPair, band);
        SHARE_OUT(y, SIDE) {
            line[y].re = pixelsAt(in, band, x.s0, y);
            line[y].im = pixelsAt(in, band, x.s1, y);
        }
        forward(line, turns);
        SHARE_OUT(y, SIDE) pairs[strip * SIDE + y] = line[y];
    }
}

// The filter itself takes step 1 and then this, once.
kernel void finishSpectrum(global const Complex* pairs, global Complex* spectrum, Turns turns) {
    local Complex line[SIDE];
    FOR_MY_STRIPS(strip, 1) {
        SHARE_OUT(square, STRIPS) COPY_TRANSPOSED(line + square * LANES, pairs + squareOf(strip, square));
        forward(line, turns);
        SHARE_OUT(x, SIDE) spectrum[strip * SIDE + x] = line[x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// Step 2: along the rows, times the filter, and back. The weights are to lie on the picture as they are,
// which is what the conjugate of their spectrum does.
kernel void filterRows(global Complex* pairs, global const Complex* spectrum, Turns turns, int pairCount) {
    local Complex line[SIDE];
    FOR_MY_STRIPS(strip, pairCount) {
        SHARE_OUT(square, STRIPS) COPY_TRANSPOSED(line + square * LANES, pairs + squareOf(strip, square));
        forward(line, turns);
        SHARE_OUT(x, SIDE) {
            global const Complex* factor = spectrum + strip % STRIPS * SIDE + x;
            const Vector re = line[x].re, im = line[x].im;
            line[x].re = re * factor->re + im * factor->im;
            line[x].im = im * factor->re - re * factor->im;
        }
        inverse(line, turns);
        SHARE_OUT(square, STRIPS) COPY_TRANSPOSED(pairs + squareOf(strip, square), line + square * LANES);
    }
}

// Step 3: back up the columns, keeping only the pixels that did not wrap around.
kernel void restoreColumns(global const Complex* pairs, global float* out, Turns turns, Band band,
                           int firstPair, int pairCount, int firstRow, global int* spoilt) {
    local Complex line[SIDE];
    FOR_MY_STRIPS(strip, pairCount) {
        const int2 x = columnsOf(strip, firstPair, band);
        const int2 count =
            min(band.outWidth - x, (int2)(SIDE - band.filterWidth + 1 - strip % STRIPS * LANES));
        SHARE_OUT(y, SIDE) line[y] = pairs[strip * SIDE + y];
        inverse(line, turns);
        SHARE_OUT(y, band.outHeight) {
            global float* row = out + (firstRow + y) * band.outWidth;
            if (count.s0 > 0) storeFirst(count.s0, line[y].re, row + x.s0, spoilt);
            if (count.s1 > 0) storeFirst(count.s1, line[y].im, row + x.s1, spoilt);
        }
    }
}
