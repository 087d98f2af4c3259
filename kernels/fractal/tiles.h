// How pixels reach a work-item, and how their counts get back to the host.
//
// Every launch has the same shape, however much work there is. The work is a list of tiles, each
// made of patches of 4 x 4 pixels, and work-items pull from that list. A launch cannot be recalled,
// so it also has a budget: a work-item that has spent it saves its state for the next launch.

#include "numbers.h"

#define PATCH_SIDE 4
#define PATCH_PIXELS 16
#define ESCAPE_NORM 65536  // |z| > 256

// The host's copies of these four are in core/fractal/field/kernel_interface.hpp.
typedef struct {
    Complex centre;  // the middle of the picture
    Complex right;   // one pixel to the right
    Complex down;    // one pixel down
    real halfWidth, halfHeight;
    int exponent;  // deep views only: the three points above are scaled by 2^exponent
    int limit;     // iterations
} Frame;

typedef struct {
    uint firstPixel, endPixel;   // counted through the tile list, patch by patch
    uint slotWidth, slotHeight;  // every tile has a slot of this size in the output
    uint budget;
    uint resumes;  // whether the work-items have state to pick up
} Launch;

typedef struct {
    uint nextPixel;
    uint unfinished;  // work-items that ran out of budget
    uint stepsLow, stepsHigh;
} Progress;

typedef struct {
    int x, y, width, height;
} Tile;

// Where a pixel is, in the picture and in the output.
typedef struct {
    int x, y;
    uint output;
    bool exists;  // a tile at the picture's edge does not fill its slot
} Place;

INLINE Place placeOf(uint pixel, Launch launch, global const Tile* tiles) {
    const uint slotPixels = launch.slotWidth * launch.slotHeight;
    const uint slot = pixel / slotPixels;
    const uint patch = pixel % slotPixels / PATCH_PIXELS;
    const uint patchesPerRow = launch.slotWidth / PATCH_SIDE;
    const int x = patch % patchesPerRow * PATCH_SIDE + pixel % PATCH_SIDE;
    const int y = patch / patchesPerRow * PATCH_SIDE + pixel % PATCH_PIXELS / PATCH_SIDE;
    const Tile tile = tiles[slot];
    const Place place = {tile.x + x, tile.y + y, slot * slotPixels + y * launch.slotWidth + x,
                         x < tile.width && y < tile.height};
    return place;
}

// The point under each of the WIDTH pixels that begin at `place`.
INLINE ComplexN pointAt(Place place, Frame frame) {
#if WIDTH == 1
    const realN column = 0, row = 0;
#else
    const realN column = (realN)(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    const realN row = (realN)(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
#endif
    const realN u = column + (place.x + (real)0.5f - frame.halfWidth);
    const realN v = row + (place.y + (real)0.5f - frame.halfHeight);
    const ComplexN c = {frame.centre.x + (u * frame.right.x + v * frame.down.x),
                        frame.centre.y + (u * frame.right.y + v * frame.down.y)};
    return c;
}

// A count is the iteration at which z escaped and a fraction that says by how much, kept apart so
// that the fraction survives any iteration number. A point that did not escape gets iteration 0
// and, in place of the fraction, how far it was followed.
#define FRACTION(endNorm) (5 - native_log2(native_log2(endNorm)))  // 1 - log2(ln|z| / ln 256)

INLINE uint2 countOf(int n, real endNorm) {
    const bool escaped = endNorm > ESCAPE_NORM;
    return (uint2)(escaped ? n : 0, as_uint(escaped ? FRACTION((float)endNorm) : (float)n));
}

INLINE void storeCounts(global uint2* counts, Launch launch, intN n, realN endNorm) {
#if WIDTH == 1
    *counts = countOf(n, endNorm);
#else
    const float16 end = convert_float16(endNorm);
    const int16 escaped = convert_int16(endNorm > ESCAPE_NORM);
    const uint16 whole = as_uint16(convert_int16(n) & escaped);
    const uint16 part = as_uint16(escaped ? FRACTION(end) : convert_float16(convert_int16(n)));
#define STORE_ROW(row, a, b, c, d)                                                          \
    vstore8((uint8)(whole.a, part.a, whole.b, part.b, whole.c, part.c, whole.d, part.d), 0, \
            (global uint*)(counts + row * launch.slotWidth))
    STORE_ROW(0, s0, s1, s2, s3);
    STORE_ROW(1, s4, s5, s6, s7);
    STORE_ROW(2, s8, s9, sa, sb);
    STORE_ROW(3, sc, sd, se, sf);
#endif
}

// Tells the host what this launch did. Every work-item must call it, because of the barriers.
// The group adds up in local memory first, so the one global counter sees few atomics.
INLINE void report(global Progress* progress, local uint group[2], uint steps, bool unfinished) {
    if (get_local_id(0) == 0) group[0] = group[1] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&group[0], steps);
    if (unfinished) atomic_inc(&group[1]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        atomic_add(&progress->unfinished, group[1]);
        const uint before = atomic_add(&progress->stepsLow, group[0]);
        if (before + group[0] < before) atomic_inc(&progress->stepsHigh);
    }
}
