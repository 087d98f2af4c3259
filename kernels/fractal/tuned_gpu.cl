// The tuned kernel for GPUs. The hardware runs neighbouring work-items in step, so each holds one
// pixel. There are just enough of them to fill the device; each takes a new pixel when it is done.

#include "shortcuts.h"

typedef struct {
    ComplexN c, z, mark;
    int n;  // 0 while the work-item has no pixel
    uint output;
} State;

// Follows the pixel until its count is stored or the budget is spent. Returns the steps taken.
INLINE uint follow(State* s, int limit, uint budget, global uint2* counts) {
    const int start = s->n;
    while (limit - s->n >= BLOCK) {
        if (s->n - start >= budget) return s->n - start;
        ComplexN z = s->z;
#pragma unroll
        for (int i = 0; i < BLOCK; ++i) z = iterate(z, s->c);
        if (HAS_ESCAPED(z)) break;
        s->z = z;
        s->n += BLOCK;
        if (REPEATS(z, s->mark)) limit = s->n;
        if (MARK_IS_DUE(s->n)) s->mark = z;
    }
    counts[s->output] = finishCarefully(s->z.x, s->z.y, s->c.x, s->c.y, s->n, limit);
    const uint steps = s->n - start + BLOCK / 2;
    s->n = 0;
    return steps;
}

kernel void tuned(Frame frame, Launch launch, global Progress* progress, global const Tile* tiles,
                  global State* states, global uint2* counts) {
    State s = {.n = 0};
    if (launch.resumes) s = states[get_global_id(0)];

    uint steps = 0;
    bool pixelsLeft = true;
    while (steps < launch.budget && pixelsLeft) {
        if (s.n == 0) {
            const uint pixel = atomic_inc(&progress->nextPixel);
            pixelsLeft = pixel < launch.endPixel;
            if (pixelsLeft && placeOf(pixel, launch, tiles).exists) {
                const Place place = placeOf(pixel, launch, tiles);
                s.c = s.z = s.mark = pointAt(place, frame);
                s.output = place.output;
                s.n = inCardioidOrDisc(s.c) ? 0 : 1;
                if (s.n == 0) counts[s.output] = countOf(0, 0);
            }
        }
        steps += s.n == 0 ? 1 : follow(&s, frame.limit, launch.budget - steps, counts);
    }

    states[get_global_id(0)] = s;
    local uint group[2];
    report(progress, group, steps, pixelsLeft);
}
