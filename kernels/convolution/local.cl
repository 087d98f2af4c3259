// Neighbouring pixels need nearly the same input. So a work-group first copies its tile, halo and
// all, into local memory, and then sums from there. On a GPU that memory is on the chip. A CPU has
// none, only its caches, so there the copy gains nothing.

#ifndef FILTER_WIDTH
#define FILTER_WIDTH 3
#define FILTER_HEIGHT 3
#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8
#define SLAB 3  // Filter rows at a time: all of them, unless the tile would not fit.
#endif

#include "band.h"

#define TILE_WIDTH (GROUP_WIDTH + FILTER_WIDTH - 1)
#define TILE_HEIGHT (GROUP_HEIGHT + SLAB - 1)

kernel void tiled(global const float* in, global float* out, Weights weights, Band band) {
    local float tile[TILE_HEIGHT][TILE_WIDTH];
    const int across = get_local_id(0);
    const int down = get_local_id(1);
    const int left = band.left + get_group_id(0) * GROUP_WIDTH;
    const int top = band.top + get_group_id(1) * GROUP_HEIGHT;

    float sum = 0;
    for (int first = 0; first < FILTER_HEIGHT; first += SLAB) {
        for (int y = down; y < TILE_HEIGHT; y += GROUP_HEIGHT) {
            for (int x = across; x < TILE_WIDTH; x += GROUP_WIDTH) {
                tile[y][x] = pixelAt(in, band, left + x, top + first + y);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // Nobody reads the tile until all have written it.

        for (int row = 0; row < SLAB && first + row < FILTER_HEIGHT; ++row) {
#pragma unroll
            for (int column = 0; column < FILTER_WIDTH; ++column) {
                sum += weights[(first + row) * FILTER_WIDTH + column] * tile[down + row][across + column];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // Nobody overwrites it until all have read it.
    }

    // Work-items past the edge may leave only now: the barriers needed them.
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x < band.outWidth && y < band.outHeight) out[y * band.outWidth + x] = sum;
}
