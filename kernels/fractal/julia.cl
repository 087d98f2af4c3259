// The Julia set of one point c: the same iteration, but c stays and the pixel gives the first z.
// The picture is small and its limit low, so one launch does all of it.

#include "shortcuts.h"

kernel void julia(Frame frame, Layout layout, Complex point, global const Tile* tiles, global uint* field) {
    const Batch batch = {layout, tiles};
    const Place place = placeOf(get_global_id(0) * WIDTH, batch);
    const Orbit start = orbitOf(pointAt(place, batch, frame), frame);
    const Orbit end = finishCarefully(start, (intN)ALL_LANES, inEveryLane(point), frame);
    store(&end, field, place.output, layout, frame);
}
