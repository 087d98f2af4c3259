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

// Adds input row `row` to the block's rows `first` to `last`, each through its own row of the filter.
INLINE void addRow(Block* block, int row, int first, int last, bool atEdge, global const float* in,
                   Weights weights, Band band) {
    const int y = atEdge ? locate(block->top + row, band.inHeight, band.border) : block->top + row;
    if (atEdge && y == NOWHERE) return;
    global const float* pixels = in + y * band.inWidth + block->left;
    float gathered[BLOCK_WIDTH + WIDEST_FILTER - 1];
    for (int i = 0; atEdge && i < BLOCK_WIDTH + FILTER_WIDTH - 1; ++i) {
        const int x = locate(block->left + i, band.inWidth, band.border);
        gathered[i] = x == NOWHERE ? 0 : in[y * band.inWidth + x];
    }

#ifdef NARROW_WIDTH
#pragma unroll
#endif
    for (int column = 0; column < FILTER_WIDTH; ++column) {
        Vector loaded[VECTORS];
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) {
            loaded[v] = atEdge ? ((const Unaligned*)(gathered + column))[v]
                               : ((global const Unaligned*)(pixels + column))[v];
        }
#pragma unroll
        for (int r = 0; r < ROWS; ++r) {
            if (r < first || r > last) continue;
            const float weight = weights[(row - r) * FILTER_WIDTH + column];
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) block->sums[r][v] += weight * loaded[v];
        }
    }
}

// `atEdge` is a constant wherever this is called, so the version for the inside has no trace of it.
INLINE void computeBlock(int x, int y, bool atEdge, global const float* in, global float* out,
                         Weights weights, Band band) {
    Block block = {.left = band.left + x, .top = band.top + y};

    // The first input rows reach only the top of the block, and the last only its bottom.
#pragma unroll
    for (int r = 0; r < ROWS - 1; ++r) addRow(&block, r, 0, r, atEdge, in, weights, band);
    for (int row = ROWS - 1; row < FILTER_HEIGHT; ++row) {
        addRow(&block, row, 0, ROWS - 1, atEdge, in, weights, band);
    }
#pragma unroll
    for (int r = 1; r < ROWS; ++r) {
        addRow(&block, FILTER_HEIGHT - 1 + r, r, ROWS - 1, atEdge, in, weights, band);
    }

#pragma unroll
    for (int r = 0; r < ROWS; ++r) {
        if (y + r >= band.outHeight) continue;
        global float* target = out + (y + r) * band.outWidth + x;
        float spare[BLOCK_WIDTH];
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) {
            if (atEdge) ((Unaligned*)spare)[v] = block.sums[r][v];
            if (!atEdge) ((global Unaligned*)target)[v] = block.sums[r][v];
        }
        for (int i = 0; atEdge && i < min(BLOCK_WIDTH, band.outWidth - x); ++i) target[i] = spare[i];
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
            if (liesInside(band, band.left + x, band.top + y, BLOCK_WIDTH + FILTER_WIDTH - 1,
                           ROWS + FILTER_HEIGHT - 1)) {
                computeBlock(x, y, false, in, out, weights, band);
            } else {
                computeBlock(x, y, true, in, out, weights, band);
            }
        }
    }
}
