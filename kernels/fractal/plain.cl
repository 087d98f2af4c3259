// The textbook loop: one pixel a work-item, a test on every iteration, no shortcuts. Its time is the unit P.
// Unlike textbook.cl it saves its state, so that it can be stopped, and fuses no multiply-adds.

#include "direct.h"

MUST_FIT_ITS_ALLOTMENT(Orbit);

kernel void plain(Frame frame, Launch launch, global Progress* progress, global const Tile* tiles,
                  global const uint* convergedAt, global Orbit* orbits, global uint* field) {
    const Batch batch = {launch.layout, tiles, convergedAt};
    const uint pixel = launch.firstPixel + get_global_id(0);
    uint steps = 0;
    bool unfinished = false;

    if (pixel < launch.endPixel && placeOf(pixel, batch).wanted) {
        const Place place = placeOf(pixel, batch);
        const ComplexN point = pointAt(place, batch, frame), c = constantFor(point, frame);
        Orbit orbit = launch.resumes ? orbits[get_global_id(0)] : orbitOf(point, frame);

        real x = orbit.z.x, y = orbit.z.y;
        const int start = orbit.n, stop = start + min(launch.budget, (uint)(frame.limit - start));
        while (orbit.n < stop && x * x + y * y <= ESCAPE_NORM) {
            const Step step = stepAfter(orbit.n);
            takeNote(&orbit, step, frame);
            if (CLASSIC) {
                const real nextX = x * x - y * y + c.x;
                y = 2 * x * y + c.y;
                x = nextX;
            } else {
                const ComplexN next = applyStep(step, orbit.z, c);
                x = next.x, y = next.y;
            }
            orbit.z = (ComplexN){x, y};
        }

        steps = orbit.n - start;
        unfinished = orbit.n < frame.limit && x * x + y * y <= ESCAPE_NORM;
        store(&orbit, field, place.output, batch.layout, frame);
        orbits[get_global_id(0)] = orbit;
    }

    local uint group[2];
    report(progress, group, steps, unfinished);
}
