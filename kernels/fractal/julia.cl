// The Julia set of one point c: the same iteration, but c stays and the pixel gives the first z.
// The picture is small and its limit low, so one launch does all of it.

#include "tiles.h"

kernel void julia(Frame frame, Launch launch, Complex point, global const Tile* tiles, global uint2* counts) {
    const Place place = placeOf(get_global_id(0) * WIDTH, launch, tiles);
    const ComplexN c = {(realN)point.x, (realN)point.y};
    ComplexN z = pointAt(place, frame);
    realN endNorm = norm(z);
    intN running = (intN)ALL_LANES, endN = 1;

    for (int n = 2; n <= frame.limit && ANY(running); ++n) {
        z = iterate(z, c);
        endNorm = running ? norm(z) : endNorm;
        endN = running ? (intN)n : endN;
        running &= endNorm <= ESCAPE_NORM;
    }
    storeCounts(counts + place.output, launch, endN, endNorm);
}
