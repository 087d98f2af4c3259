// The tuned kernel for CPUs. A core can start two vector multiply-adds in every cycle, but only if
// they do not wait for each other or for memory. So a work-item keeps a whole block of sums in
// registers, ROWS high and VECTORS wide. Each weight that it loads serves a row of the block, and
// each vector of pixels serves a column.

#ifndef ROWS
#define ROWS 4  // At most one more than the filter's height.
#define VECTORS 3
#define LANES 8
#endif

#include "band.h"

// Narrow filters are built for their width. In wider ones the loop costs too little to matter.
#ifdef NARROW_WIDTH
#define FILTER_WIDTH NARROW_WIDTH
#else
#define FILTER_WIDTH band.filterWidth
#endif
#define FILTER_HEIGHT band.filterHeight

#define WIDEST_FILTER 129
#define BLOCK_WIDTH (VECTORS * LANES)
#define JOIN(a, b) a##b
#define VECTOR_OF(lanes) JOIN(float, lanes)
typedef VECTOR_OF(LANES) Vector;
typedef Vector __attribute__((aligned(4))) Unaligned;

typedef struct {
    Vector sums[ROWS][VECTORS];
    int left, top;  // The input pixel under its first weight.
} Block;

// Adds the pixels under one column of the filter, from input row `row`, to the block's rows `first` to
// `last`. Each of them meets that input row through another row of the filter.
INLINE void addColumn(Block* block, const Vector* pixels, int row, int column, int first, int last,
                      Weights weights, Band band) {
#pragma unroll
    for (int r = 0; r < ROWS; ++r) {
        if (r < first || r > last) continue;
        const float weight = weights[(row - r) * FILTER_WIDTH + column];
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) block->sums[r][v] += weight * pixels[v];
    }
}

INLINE void addRow(Block* block, int row, int first, int last, global const float* in, Weights weights,
                   Band band) {
    global const float* start = in + (block->top + row) * band.inWidth + block->left;
#ifdef NARROW_WIDTH
#pragma unroll
#endif
    for (int column = 0; column < FILTER_WIDTH; ++column) {
        Vector pixels[VECTORS];
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) pixels[v] = ((global const Unaligned*)(start + column))[v];
        addColumn(block, pixels, row, column, first, last, weights, band);
    }
}

INLINE void computeInside(int x, int y, global const float* in, global float* out, Weights weights,
                          Band band) {
    Block block = {.left = band.left + x, .top = band.top + y};

    // The first input rows reach only the top of the block, and the last only its bottom.
#pragma unroll
    for (int r = 0; r < ROWS - 1; ++r) addRow(&block, r, 0, r, in, weights, band);
    for (int row = ROWS - 1; row < FILTER_HEIGHT; ++row) addRow(&block, row, 0, ROWS - 1, in, weights, band);
#pragma unroll
    for (int r = 1; r < ROWS; ++r) addRow(&block, FILTER_HEIGHT - 1 + r, r, ROWS - 1, in, weights, band);

#pragma unroll
    for (int r = 0; r < ROWS; ++r) {
        global Unaligned* target = (global Unaligned*)(out + (y + r) * band.outWidth + x);
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) target[v] = block.sums[r][v];
    }
}

// The same sums for a block that crosses an edge. Each input row is first copied, with its border.
INLINE void computeAtEdge(int x, int y, global const float* in, global float* out, Weights weights,
                          Band band) {
    Block block = {.left = band.left + x, .top = band.top + y};
    const int length = BLOCK_WIDTH + FILTER_WIDTH - 1;
    const int begin = clamp(-block.left, 0, length);
    const int end = clamp(band.inWidth - block.left, begin, length);
    float copy[BLOCK_WIDTH + WIDEST_FILTER - 1];
#pragma nounroll
    for (int row = 0; row < FILTER_HEIGHT + ROWS - 1; ++row) {
        const int source = locate(block.top + row, band.inHeight, band.border);
        if (source == NOWHERE) continue;
        for (int i = begin; i < end; ++i) copy[i] = in[source * band.inWidth + block.left + i];
#pragma nounroll
        for (int outside = 0; outside < length - (end - begin); ++outside) {
            const int i = outside < begin ? outside : outside + end - begin;
            copy[i] = pixelAt(in, band, block.left + i, source);
        }
#pragma nounroll
        for (int column = 0; column < FILTER_WIDTH; ++column) {
            Vector pixels[VECTORS];
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) pixels[v] = ((const Unaligned*)(copy + column))[v];
            addColumn(&block, pixels, row, column, row - FILTER_HEIGHT + 1, row, weights, band);
        }
    }

    const Block finished = block;  // Indexing the block itself by a variable would keep it out of registers.
    for (int r = 0; r < min(ROWS, band.outHeight - y); ++r) {
        for (int i = 0; i < min(BLOCK_WIDTH, band.outWidth - x); ++i) {
            out[(y + r) * band.outWidth + x + i] = ((const float*)finished.sums[r])[i];
        }
    }
}

// There are only a few work-items for each core. Each walks through its own rows, as caches like it.
kernel void tuned(global const float* restrict in, global float* restrict out, Weights weights, Band band) {
    const int items = get_global_size(0);
    const int strips = (band.outHeight + ROWS - 1) / ROWS;
    const int begin = strips * (int)get_global_id(0) / items * ROWS;
    const int end = strips * (int)(get_global_id(0) + 1) / items * ROWS;
    for (int y = begin; y < end; y += ROWS) {
        for (int x = 0; x < band.outWidth; x += BLOCK_WIDTH) {
            if (y + ROWS <= band.outHeight &&
                liesInside(band, band.left + x, band.top + y, BLOCK_WIDTH + FILTER_WIDTH - 1,
                           ROWS + FILTER_HEIGHT - 1)) {
                computeInside(x, y, in, out, weights, band);
            } else {
                computeAtEdge(x, y, in, out, weights, band);
            }
        }
    }
}
