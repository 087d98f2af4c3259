// The textbook kernel: one pixel a work-item, a test on every iteration, no shortcuts.
// It is the baseline that the other kernels are measured against.

#include "tiles.h"

typedef struct {
    ComplexN z;
    int n;
} State;

kernel void plain(Frame frame, Launch launch, global Progress* progress, global const Tile* tiles,
                  global State* states, global uint2* counts) {
    const uint pixel = launch.firstPixel + get_global_id(0);
    uint steps = 0;
    bool unfinished = false;

    if (pixel < launch.endPixel && placeOf(pixel, launch, tiles).exists) {
        const Place place = placeOf(pixel, launch, tiles);
        const ComplexN c = pointAt(place, frame);
        State state = {c, 1};
        if (launch.resumes) state = states[get_global_id(0)];

        real x = state.z.x, y = state.z.y;
        int n = state.n;
        const int stop = n + min(launch.budget, (uint)(frame.limit - n));
        while (n < stop && x * x + y * y <= ESCAPE_NORM) {
            const real nextX = x * x - y * y + c.x;
            y = 2 * x * y + c.y;
            x = nextX;
            ++n;
        }

        steps = n - state.n;
        unfinished = n < frame.limit && x * x + y * y <= ESCAPE_NORM;
        counts[place.output] = countOf(n, x * x + y * y);
        const State now = {{x, y}, n};
        states[get_global_id(0)] = now;
    }

    local uint group[2];
    report(progress, group, steps, unfinished);
}
