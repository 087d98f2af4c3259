// The tuned kernel for CPUs: one work-item a core, with the vectors written out, because compilers
// do not vectorise a loop that every pixel leaves at a different time.
//
// Pixels go through two stages. A fresh patch of 16 is iterated together while its pixels keep
// escaping, which finishes most of a shallow view. The survivors join a pool of long runners.
// There a pixel that ends is replaced at once, so no lane of a vector ever idles.

#ifndef WIDTH
#define WIDTH 16
#endif
#ifndef VECTORS
#define VECTORS 2  // in flight at once: a multiply-add takes 4 cycles, but 2 can start in each
#endif

#include "shortcuts.h"

#define LANES (VECTORS * WIDTH)
#define PATCHES_PER_GRAB 4  // cores would queue up at the shared counter for single patches

// A value for each pixel of the pool, and room for one more patch to wait. Reachable by lane or by vector.
#define POOL_OF(scalar, vector)     \
    union {                         \
        scalar lane[LANES + WIDTH]; \
        vector all[VECTORS + 1];    \
    }

typedef struct {
    POOL_OF(real, realN) x, y, cx, cy, markX, markY;
    POOL_OF(REAL_BITS, intN) n, output;
    int size;
    uint nextPixel, endPixel;  // what is left of the last grab
} Pool;

// Stage one. Returns the iterations made.
INLINE int openPatch(Pool* pool, Place place, Frame frame, Launch launch, global uint2* counts) {
    const ComplexN c = pointAt(place, frame);
    ComplexN z = c;
    realN endNorm = norm(z);
    intN running = !inCardioidOrDisc(c) & (endNorm <= ESCAPE_NORM);
    intN endN = 1;
    int n = 1;

    for (int lastEscape = BLOCK / 2; ANY(running) && n < frame.limit && n - lastEscape < BLOCK / 2;) {
        const intN before = running;
        for (const int stop = min(n + 4, frame.limit); n < stop; ++n) {
            z = iterate(z, c);
            const realN now = norm(z);
            endNorm = running ? now : endNorm;
            endN -= running;  // a true lane is -1
            running &= now <= ESCAPE_NORM;
        }
        if (ANY(before ^ running) && n < 16 * BLOCK) lastEscape = max(n, lastEscape);
    }
    storeCounts(counts + place.output, launch, endN, endNorm);

    if (n < frame.limit && ANY(running)) {
        union {
            realN all;
            real lane[WIDTH];
        } x = {z.x}, y = {z.y}, cx = {c.x}, cy = {c.y};
        union {
            intN all;
            REAL_BITS lane[WIDTH];
        } survives = {running};
        for (int i = 0; i < WIDTH; ++i) {
            const int to = pool->size;
            pool->x.lane[to] = pool->markX.lane[to] = x.lane[i];
            pool->y.lane[to] = pool->markY.lane[to] = y.lane[i];
            pool->cx.lane[to] = cx.lane[i];
            pool->cy.lane[to] = cy.lane[i];
            pool->n.lane[to] = n;
            pool->output.lane[to] = place.output + i / PATCH_SIDE * launch.slotWidth + i % PATCH_SIDE;
            pool->size -= survives.lane[i];
        }
    }
    return n;
}

INLINE void replaceWithLast(Pool* pool, int lane) {
    const int last = --pool->size;
#define MOVE(field) pool->field.lane[lane] = pool->field.lane[last], pool->field.lane[last] = 0
    MOVE(x), MOVE(y), MOVE(cx), MOVE(cy), MOVE(markX), MOVE(markY), MOVE(n), MOVE(output);
}

// Stage two: one block of iterations for the whole pool.
INLINE void advancePool(Pool* pool, int limit, global uint2* counts) {
    ComplexN z[VECTORS];
#pragma unroll
    for (int v = 0; v < VECTORS; ++v) z[v] = (ComplexN){pool->x.all[v], pool->y.all[v]};

#pragma unroll 4
    for (int i = 0; i < BLOCK; ++i) {
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) z[v] = iterate(z[v], (ComplexN){pool->cx.all[v], pool->cy.all[v]});
    }

    // Each lane that has ended sets its own bit. It keeps the z from before the block, to replay from.
    const intN laneBit = (intN)(1) << (intN)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    ulong ended = 0, repeated = 0;
#pragma unroll
    for (int v = 0; v < VECTORS; ++v) {
        const intN n = pool->n.all[v] + BLOCK;
        const ComplexN mark = {pool->markX.all[v], pool->markY.all[v]};
        const intN repeats = REPEATS(z[v], mark);
        const intN ends = HAS_ESCAPED(z[v]) | (n > limit) | repeats;
        const intN due = MARK_IS_DUE(n);
        pool->markX.all[v] = due ? z[v].x : mark.x;
        pool->markY.all[v] = due ? z[v].y : mark.y;
        pool->x.all[v] = ends ? pool->x.all[v] : z[v].x;
        pool->y.all[v] = ends ? pool->y.all[v] : z[v].y;
        pool->n.all[v] = ends ? pool->n.all[v] : n;
        const uint bits = orOfLanes((ends & laneBit) | (repeats & laneBit << WIDTH));
        ended |= (ulong)(bits & 0xFFFF) << v * WIDTH;
        repeated |= (ulong)(bits >> WIDTH) << v * WIDTH;
    }

    // From the top down, so that the pixel which fills a gap has been dealt with already.
    if (pool->size < LANES) ended &= ((ulong)1 << pool->size) - 1;
    while (ended != 0) {
        const int lane = 63 - clz(ended);
        ended ^= (ulong)1 << lane;
        const int n = pool->n.lane[lane];
        counts[pool->output.lane[lane]] =
            finishCarefully(pool->x.lane[lane], pool->y.lane[lane], pool->cx.lane[lane], pool->cy.lane[lane],
                            n, repeated >> lane & 1 ? n : limit);
        replaceWithLast(pool, lane);
    }
}

kernel void tuned(Frame frame, Launch launch, global Progress* progress, global const Tile* tiles,
                  global Pool* pools, global uint2* counts) {
    Pool pool = {.size = 0};
    if (launch.resumes) pool = pools[get_global_id(0)];

    uint steps = 0, spent = 0;
    bool pixelsLeft = true;
    while (spent < launch.budget && (pixelsLeft || pool.size > 0)) {
        if (pool.size >= LANES || !pixelsLeft) {
            steps += min(pool.size, LANES) * BLOCK;
            spent += LANES * BLOCK;
            advancePool(&pool, frame.limit, counts);
        } else if (pool.nextPixel < pool.endPixel) {
            const Place place = placeOf(pool.nextPixel, launch, tiles);
            const int iterations = place.exists ? openPatch(&pool, place, frame, launch, counts) : 0;
            pool.nextPixel += PATCH_PIXELS;
            steps += iterations * WIDTH;
            spent += (4 * iterations + BLOCK) * WIDTH;  // tested steps cost more than a block's
        } else {
            pool.nextPixel = atomic_add(&progress->nextPixel, PATCHES_PER_GRAB * PATCH_PIXELS);
            pool.endPixel = min(pool.nextPixel + PATCHES_PER_GRAB * PATCH_PIXELS, launch.endPixel);
            pixelsLeft = pool.nextPixel < pool.endPixel;
        }
    }

    pools[get_global_id(0)] = pool;
    local uint group[2];
    report(progress, group, steps, pixelsLeft || pool.size > 0);
}
