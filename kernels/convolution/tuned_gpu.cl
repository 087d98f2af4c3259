// The tuned kernel for GPUs. As in `local`, a work-group shares a tile. But even local memory cannot
// feed one pixel to every multiply-add, so each work-item keeps a block of sums in registers, four
// wide and ROWS high. One read of four pixels then serves up to 16 x ROWS multiply-adds.

#ifndef FILTER_WIDTH
#define FILTER_WIDTH 3
#define FILTER_HEIGHT 3
#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8
#define SLAB 3  // Filter rows at a time: all of them, unless the tile would not fit.
#define ROWS 4
#endif

#include "band.h"

#define REACH ((FILTER_WIDTH + 6) / 4)        // The float4s of a row that one work-item reads.
#define TILE_WIDTH (GROUP_WIDTH - 1 + REACH)  // In float4s too.
#define TILE_HEIGHT (ROWS * GROUP_HEIGHT + SLAB - 1)
#define TILE_SIZE (TILE_WIDTH * TILE_HEIGHT)
#define GROUP_SIZE (GROUP_WIDTH * GROUP_HEIGHT)

// Whether four pixels from here, and from here in every row, can move in one instruction.
INLINE bool isAligned(global const float* pixel, int rowLength) {
    return (size_t)pixel % sizeof(float4) == 0 && rowLength % 4 == 0;
}

// Neighbouring work-items fetch neighbouring pixels, which the hardware joins into wide reads.
// Unrolled, so that all of a work-item's reads are under way before it waits for the first.
INLINE void fetchInside(local float4* tile, global const float* corner, int rowLength, uint item,
                        bool aligned) {
#pragma unroll
    for (uint start = 0; start < TILE_SIZE; start += GROUP_SIZE) {
        const uint i = start + item;
        if (i >= TILE_SIZE) continue;
        global const float* four = corner + i / TILE_WIDTH * rowLength + i % TILE_WIDTH * 4;
        tile[i] = aligned ? *(global const float4*)four : vload4(0, four);
    }
}

INLINE void fetchTile(local float4* tile, global const float* in, Band band, int left, int top) {
    const uint item = get_local_id(1) * GROUP_WIDTH + get_local_id(0);
    global const float* corner = in + top * band.inWidth + left;
    if (!liesInside(band, left, top, 4 * TILE_WIDTH, TILE_HEIGHT)) {
        for (uint i = item; i < TILE_SIZE; i += GROUP_SIZE) {
            const int x = left + i % TILE_WIDTH * 4;
            const int y = top + i / TILE_WIDTH;
            tile[i] = (float4)(pixelAt(in, band, x, y), pixelAt(in, band, x + 1, y),
                               pixelAt(in, band, x + 2, y), pixelAt(in, band, x + 3, y));
        }
    } else if (isAligned(corner, band.inWidth)) {
        fetchInside(tile, corner, band.inWidth, item, true);
    } else {
        fetchInside(tile, corner, band.inWidth, item, false);
    }
}

// Adds row `row` of the tile to each row of the block that it reaches through the filter's `height` rows.
INLINE void addRow(float4* sums, local const float4* corner, int row, Weights weights, int height) {
    float pixels[4 * REACH];
#pragma unroll
    for (int i = 0; i < REACH; ++i) vstore4(corner[row * TILE_WIDTH + i], i, pixels);
#pragma unroll
    for (int r = 0; r < ROWS; ++r) {
        if (row - r < 0 || row - r >= height) continue;
#pragma unroll
        for (int column = 0; column < FILTER_WIDTH; ++column) {
            sums[r] += weights[(row - r) * FILTER_WIDTH + column] * vload4(0, pixels + column);
        }
    }
}

INLINE void store(float4 sums, global float* out, Band band, int x, int y) {
    if (x >= band.outWidth || y >= band.outHeight) return;
    global float* target = out + y * band.outWidth + x;
    if (isAligned(out, band.outWidth)) {
        *(global float4*)target = sums;
        return;
    }
    target[0] = sums.s0;
    if (x + 1 < band.outWidth) target[1] = sums.s1;
    if (x + 2 < band.outWidth) target[2] = sums.s2;
    if (x + 3 < band.outWidth) target[3] = sums.s3;
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, GROUP_HEIGHT, 1))) void tuned(
    global const float* restrict in, global float* restrict out, Weights weights, Band band) {
    local float4 tile[TILE_SIZE];
    const int left = band.left + get_group_id(0) * 4 * GROUP_WIDTH;
    const int top = band.top + get_group_id(1) * ROWS * GROUP_HEIGHT;
    local const float4* corner = tile + get_local_id(1) * ROWS * TILE_WIDTH + get_local_id(0);

    float4 sums[ROWS] = {0};
    for (int first = 0; first < FILTER_HEIGHT; first += SLAB) {
        if (first > 0) barrier(CLK_LOCAL_MEM_FENCE);
        fetchTile(tile, in, band, left, top + first);
        barrier(CLK_LOCAL_MEM_FENCE);

        const int height = min(SLAB, FILTER_HEIGHT - first);
#if FILTER_WIDTH * FILTER_HEIGHT * ROWS <= 700  // Longer code would overflow the instruction cache.
#pragma unroll
#endif
        for (int row = 0; row < SLAB + ROWS - 1; ++row) {
            addRow(sums, corner, row, weights + first * FILTER_WIDTH, height);
        }
    }

#pragma unroll
    for (int r = 0; r < ROWS; ++r)
        store(sums[r], out, band, 4 * get_global_id(0), ROWS * get_global_id(1) + r);
}
