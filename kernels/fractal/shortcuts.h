// What the two tuned kernels share.

#include "direct.h"

// The escape test costs almost as much as an iteration, so it is made once for a block of them.
// A point that turns out to have escaped goes back to the block's start and repeats it step by step.
#define BLOCK 16

// Overflow within a block leaves infinity or NaN, and NaN fails every comparison.
#define HAS_ESCAPED(z) (!(norm(z) <= ESCAPE_NORM))

// The main cardioid and the disc beside it are most of the set's area, and have closed formulas.
INLINE intN inCardioidOrDisc(ComplexN c, Trail* trail) {
    const ComplexN fromCusp = {c.x - (real)0.25f, c.y};
    const ComplexN fromDisc = {c.x + 1, c.y};
    const realN q = norm(fromCusp);
    const intN inCardioid = q * (q + fromCusp.x) < (real)0.25f * c.y * c.y;
    const intN inDisc = norm(fromDisc) < (real)0.0625f;
#if WITH_PERIOD
    trail->period = inCardioid ? (intN)1 : inDisc ? (intN)2 : (intN)0;
#endif
    return inCardioid | inDisc;
}

// Brent's cycle test: compare z with a mark that is moved whenever the iteration number has doubled.
// Only an exact repeat counts, so the shortcut can never change a result.
#define REPEATS(z, mark) (((z).x == (mark).x) & ((z).y == (mark).y))
#define MARK_IS_DUE(n) (((n) ^ ((n) - BLOCK)) > (n))  // the last block carried into a new top bit

// One tested step. Lanes that have ended go on to nonsense, so `end` keeps each one's last good state.
INLINE void advanceCarefully(Orbit* orbit, Orbit* end, intN* running, ComplexN c, Frame frame) {
    advance(orbit, c, frame);
    COPY_LANES(*end, *orbit, *running);
    *running &= norm(orbit->z) <= ESCAPE_NORM;
}

// Follows the running lanes step by step, to their escape or the limit.
INLINE Orbit finishCarefully(Orbit orbit, intN running, ComplexN c, Frame frame) {
    Orbit end = orbit;
    running &= (orbit.n < frame.limit) & (norm(orbit.z) <= ESCAPE_NORM);
    while (ANY(running)) {
        advanceCarefully(&orbit, &end, &running, c, frame);
        running &= orbit.n < frame.limit;
    }
    return end;
}
