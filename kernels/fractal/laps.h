// Near a deep minibrot, one whole period of the orbit is a step of z^2 + c again, in a magnified plane:
//
//     w = A z        w' = w^2 + c',   c' = centre + scale c
//
// So its inside and its rim, which need thousands of periods, cost no more than those of the whole set. A
// pixel takes such laps until w leaves the copy, and the few periods that remain go the usual way.

#include "bulbs.h"
#include "cohort.h"

// The host's copy is in core/fractal/field/kernel_interface.hpp.
typedef struct {
    Wide centre, scale;
    Wide shrink;  // 1 / A
    int period;
} Lap;

#if LAPS

#define LAP_NORM 64  // the host has checked that the copy is true this far out

INLINE ComplexN inLapUnits(WideN z) {
    z.exponent = SMALLER(z.exponent, (intN)16);
    return narrow(z);
}

INLINE ComplexN constantOfLaps(const Cohort* p, Lap lap) {
    return inLapUnits(sum(product(everyLane(lap.scale), p->c), everyLane(lap.centre)));
}

INLINE ComplexN pixelInLaps(Lap lap, Frame frame) {
    return inLapUnits(product(everyLane(lap.scale), wideChangeOfC(0, frame)));
}

INLINE void retireFromLaps(Cohort* p, intN lanes, Lap lap) {
#if WITH_PERIOD
    p->now.trail.period = lanes ? p->now.trail.period * lap.period : p->now.trail.period;
#endif
    retire(p, lanes, (ComplexN){(realN)0, (realN)0});
    p->end.n = lanes ? (intN)0 : p->end.n;
    p->lapping &= !lanes;
}

// Turns w into z, and takes the first step of the next period.
INLINE void leaveLaps(Cohort* p, Lap lap, Frame frame) {
    const WideN z = product(widen(p->now.d.value, (intN)0), everyLane(lap.shrink));
#if WITH_DISTANCE
    const WideN change = product(widen(twice(p->now.derivative[0].value), (intN)0), everyLane(lap.shrink));
    p->now.derivative[0] = sum(product(z, change), wideChangeOfC(0, frame));
#endif
    p->now.d = sum(product(z, z), p->c);
    startTrail(&p->now.trail);
    p->n = 1;
}

INLINE void startLaps(Cohort* p, Lap lap, Frame frame) {
    const ComplexN c = constantOfLaps(p, lap);
    p->lapping = norm(c) <= LAP_NORM;
    const realN one = p->lapping ? (realN)1 : (realN)0;
    p->laps = p->lapping ? (intN)1 : (intN)0;
    p->now.d.value = scaled(c, one);
#if WITH_DISTANCE
    p->now.derivative[0].value = scaled(pixelInLaps(lap, frame), one);
#endif
    retireFromLaps(p, inCardioidOrDisc(c, &p->now.trail), lap);
    if (!ANY(p->lapping)) leaveLaps(p, lap, frame);
}

// Meanwhile p->n counts laps, and p->now holds w. A pixel keeps the last w that was still within the copy.
INLINE uint takeLaps(Cohort* p, Lap lap, Frame frame) {
    const int lapsInBlock = 8, blocks = 32;
    const ComplexN c = constantOfLaps(p, lap), pixel = pixelInLaps(lap, frame);
    const int start = p->n;
    ComplexN w = p->now.d.value;
    for (int block = 0; block < blocks && ANY(p->lapping); ++block) {
        realN growth = 1;
#pragma unroll
        for (int i = 0; i < lapsInBlock; ++i) {
            const ComplexN next = iterate(w, c);
            growth *= p->lapping ? 4 * norm(w) : (realN)1;
            watchForPeriod(&p->now.trail, norm(w), (intN)0, (intN)(p->n + i));
            p->lapping &= norm(next) <= LAP_NORM;
#if WITH_DISTANCE
            const ComplexN change = multiplyAdd(twice(w), p->now.derivative[0].value, pixel);
            COPY_LANES(p->now.derivative[0].value, change, p->lapping);
#endif
            COPY_LANES(w, next, p->lapping);
            p->laps += p->lapping & 1;
        }
        p->n += lapsInBlock;
        steepen(&p->now, growth, (intN)0);
        const intN ended = p->lapping & (isAttracted(p, frame) | (p->laps > frame.limit / lap.period));
        if (ANY(ended)) retireFromLaps(p, ended, lap);
    }
    const int taken = p->n - start;
    p->now.d.value = w;
    if (!ANY(p->lapping)) leaveLaps(p, lap, frame);
    return 8 + taken;
}

// Adds the laps to the counts, which may take some past the limit.
INLINE void countLaps(Cohort* p, Lap lap, Frame frame) {
    const intN before = p->laps * lap.period;
    const intN isLate = p->end.n > frame.limit - before;
    p->end.n = isLate ? (intN)frame.limit : p->end.n + before;
    p->end.z = (ComplexN){isLate ? (realN)0 : p->end.z.x, isLate ? (realN)0 : p->end.z.y};
}

#endif
