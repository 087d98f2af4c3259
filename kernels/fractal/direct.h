// Iterating a point itself, for views that are shallow enough for its number format.

#include "field.h"

INLINE Orbit orbitOf(ComplexN c, Frame frame) {
    Orbit orbit = {c, (intN)1};
#if WITH_DISTANCE
    orbit.derivative = inEveryLane(frame.right);
#endif
    startTrail(&orbit.trail);
    return orbit;
}

// All of a step but the change of z.
INLINE void takeNote(Orbit* orbit, Frame frame) {
#if WITH_DISTANCE
    orbit->derivative = multiplyAdd(twice(orbit->z), orbit->derivative, inEveryLane(frame.right));
#endif
    remember(&orbit->trail, orbit->z);
    watchForPeriod(&orbit->trail, norm(orbit->z), (intN)0, orbit->n);
    orbit->n += 1;
}

INLINE void advance(Orbit* orbit, ComplexN c, Frame frame) {
    takeNote(orbit, frame);
    orbit->z = iterate(orbit->z, c);
}
