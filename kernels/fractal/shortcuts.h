// What the two tuned kernels share.

#include "tiles.h"

// The escape test costs almost as much as an iteration, so it is made once for a block of them.
// A point that turns out to have escaped goes back to the block's start and repeats it step by step.
#define BLOCK 16

// Overflow within a block leaves infinity or NaN, and NaN fails every comparison.
#define HAS_ESCAPED(z) (!(norm(z) <= ESCAPE_NORM))

// The main cardioid and the disc beside it are most of the set's area, and have closed formulas.
INLINE intN inCardioidOrDisc(ComplexN c) {
    const ComplexN fromCusp = {c.x - (real)0.25f, c.y};
    const ComplexN fromDisc = {c.x + 1, c.y};
    const realN q = norm(fromCusp);
    return (q * (q + fromCusp.x) < (real)0.25f * c.y * c.y) | (norm(fromDisc) < (real)0.0625f);
}

// Brent's cycle test: compare z with a mark that is moved whenever the iteration number has doubled.
// Only an exact repeat counts, so the shortcut can never change a result.
#define REPEATS(z, mark) (((z).x == (mark).x) & ((z).y == (mark).y))
#define MARK_IS_DUE(n) (((n) ^ ((n) - BLOCK)) > (n))  // the last block carried into a new top bit

// Follows one point step by step, to its escape or the limit.
INLINE uint2 finishCarefully(real x, real y, real cx, real cy, int n, int limit) {
    while (n < limit && fma(x, x, y * y) <= ESCAPE_NORM) {
        const real nextX = fma(x, x, fma(-y, y, cx));
        y = fma(x + x, y, cy);
        x = nextX;
        ++n;
    }
    return countOf(n, fma(x, x, y * y));
}
