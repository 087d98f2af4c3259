// Deep zoom by perturbation. docs/deep-zoom.md explains the method.
//
// The host has followed one reference point C in full precision: Z_0 = 0, Z_1 = C, and so on.
// A pixel at C + c keeps only its small difference d from that orbit, z = Z_m + d, and that needs
// few digits however deep the view is:
//
//     d' = (2 Z_m + d) d + c
//
// While d is far smaller than Z, its higher powers do not matter. Many steps then collapse into
// one, d' = (A + Q d) d + B c, and the host has tabulated A, Q and B.
//
// On a CPU the 16 pixels of a patch travel together as a cohort. They share m, so each orbit point
// and table entry is loaded once for all of them. On a GPU the cohort is a single pixel.

#ifndef SKIPS
#define SKIPS 1  // 0 for the baseline, which takes every step
#endif

#include "field.h"
#include "wide.h"

// Level L of the table has a skip of 2^L steps from each m = 1 + j 2^L.
#define LOWEST_LEVEL 2
#define WORTHWHILE_LEVEL 5  // a shorter skip is no quicker than plain steps
#define BLOCK 16
#define LOOK_AHEAD 4

// How many bits of d a pixel may give up to stay with its cohort.
#define SLACK_BITS (DOUBLES ? 10 : 3)

// Z_m as a plain number, with two thresholds that the host has worked out for it.
typedef struct __attribute__((aligned(4 * sizeof(real)))) {
    real x, y;
    real alarmNorm;  // below this, |z|^2 has cancelled; infinite where every pixel must stop
    real skipNorm;   // below this, |d|^2 can take a long skip from here or just ahead
} OrbitPoint;

typedef struct {
    Wide a, q, b;
} Skip;

// A skip is good while the exponents of d and c are at most these.
typedef struct {
    int d, c;
} Reach;

typedef struct {
    global const OrbitPoint* orbit;
    global const Wide* wideOrbit;
    global const Skip* skips;
    global const Reach* reaches;
    int last;  // the orbit's last index
} Reference;

// The part of a pixel that changes as it is iterated.
typedef struct {
    WideN d;
    realN slope;  // |dz_n / dz_1|^2 = slope 2^slopeExponent. Inside the set it shrinks to nothing.
    intN slopeExponent;
#if WITH_DISTANCE
    WideN derivative;  // how z changes with one pixel to the right
#endif
    Trail trail;
} Motion;

typedef struct {
    WideN c;
    Motion now;
    intN running;
    int m, n;
    Orbit end;
#if WIDTH > 1
    // Pixels that could not follow the others, each with its own m and (in end) its own n.
    Motion left;
    intN waiting, leftAtM;
#endif
    uint output;
    int hasPixels;
} Cohort;
MUST_FIT_ITS_ALLOTMENT(Cohort);

INLINE int largestOf(intN values, intN among) {
#if WIDTH == 1
    return values;
#else
    const int16 sixteen = convert_int16(among ? values : (intN)INT_MIN);
    const int8 eight = sixteen.lo > sixteen.hi ? sixteen.lo : sixteen.hi;
    const int4 four = eight.lo > eight.hi ? eight.lo : eight.hi;
    return max(max(four.x, four.y), max(four.z, four.w));
#endif
}

#if WITH_DISTANCE
INLINE WideN pixelOf(Frame frame) {
    const Wide pixel = {frame.right, frame.exponent};
    return everyLane(pixel);
}
#endif

INLINE void retire(Cohort* p, intN lanes, ComplexN z) {
    Orbit end = {z, (intN)p->n};
#if WITH_DISTANCE
    const WideN derivative = p->now.derivative;
    end.derivative = scaled(derivative.value, powerOfTwo(SMALLER(derivative.exponent, (intN)64)));
#endif
    end.trail = p->now.trail;
    COPY_LANES(p->end, end, lanes);
    p->running &= !lanes;
}

INLINE void steepen(Motion* motion, realN factor, intN exponent) {
    const realN slope = motion->slope * factor;
    const intN shift = exponentOf(slope);
    motion->slope = slope * powerOfTwo(-shift);
    const intN total = LARGER(motion->slopeExponent + shift + exponent, (intN)EXPONENT_OF_ZERO);
    motion->slopeExponent = SMALLER(total, (intN)(-EXPONENT_OF_ZERO));
}

// An escaping orbit can also flatten while it creeps through a bottleneck, but only as 1 / n^2.
INLINE intN isAttracted(const Cohort* p) {
    const intN flatness = -p->now.slopeExponent;
    const intN waitedLongEnough = hasAllItNeeds(&p->now.trail) | (flatness > 4096);
    return p->running & (flatness > 16 + 4 * (32 - clz(p->n))) & waitedLongEnough;
}

#if WIDTH > 1
INLINE void leaveBehind(Cohort* p, intN lanes) {
    COPY_LANES(p->left, p->now, lanes);
    p->leftAtM = lanes ? (intN)p->m : p->leftAtM;
    p->waiting |= lanes;
    retire(p, lanes, p->end.z);
}

// Goes back for one group of pixels that were left at the same place.
INLINE void pickUpWaiting(Cohort* p) {
    p->n = largestOf(p->end.n, p->waiting);
    p->m = largestOf(p->leftAtM, p->waiting & (p->end.n == p->n));
    p->running = p->waiting & (p->end.n == p->n) & (p->leftAtM == p->m);
    p->waiting &= !p->running;
    COPY_LANES(p->now, p->left, p->running);
}
#endif

// Retires pixels that have ended, and rebases. When z comes nearer to 0 than to the reference,
// Z + d cancels and d's digits are no longer enough. The cure is to restart from Z_0 = 0 with d = z.
// Returns z.
INLINE WideN settle(Cohort* p, Reference reference, int limit) {
    const WideN z = sum(everyLane(reference.wideOrbit[p->m]), p->now.d);
    const realN zNorm = norm(narrow(z));
    const intN ended = p->running & ((zNorm > ESCAPE_NORM) | isAttracted(p) | ((intN)p->n >= limit));
    retire(p, ended, narrow(z));

    const intN bitsLost = p->now.d.exponent - z.exponent;
    bool rebases = p->m == reference.last || ANY(p->running & (bitsLost > 0));
#if WIDTH > 1
    const intN wouldSuffer = p->running & (bitsLost < -SLACK_BITS);
    if (rebases && p->m < reference.last && ANY(wouldSuffer)) {
        rebases = ANY(p->running & (bitsLost >= SLACK_BITS));
        if (rebases) leaveBehind(p, wouldSuffer);
    }
#endif
    if (rebases) {
        p->now.d = z;
        p->m = 0;
    }
    return z;
}

// The levels lie one after another, each half as long as the one before.
INLINE int entryAt(Reference reference, int level, int m) {
    const int lowestLength = (reference.last - 1) >> LOWEST_LEVEL;
    const int fromHere = lowestLength >> (level - LOWEST_LEVEL);
    const int before = 2 * (lowestLength - fromHere) - popcount(lowestLength) + popcount(fromHere);
    return before + ((m - 1) >> level);
}

// Whether a skip of this level starts here, ends in time and is good for a d this large.
INLINE bool canSkip(const Cohort* p, Reference reference, int limit, int level, int dExponent,
                    int cExponent) {
    const int steps = 1 << level;
    if (!SKIPS || p->m == 0 || ((p->m - 1) & (steps - 1)) != 0) return false;
    if (steps > reference.last - p->m || steps > limit - p->n) return false;
    const Reach reach = reference.reaches[entryAt(reference, level, p->m)];
    return dExponent <= reach.d && cExponent <= reach.c;
}

INLINE void skip(Cohort* p, Reference reference, int level, Frame frame) {
    const Skip entry = reference.skips[entryAt(reference, level, p->m)];
    const WideN a = everyLane(entry.a), b = everyLane(entry.b);
    const WideN bend = product(everyLane(entry.q), p->now.d);
    const WideN gain = sum(a, bend);
#if WITH_DISTANCE
    p->now.derivative = sum(product(sum(gain, bend), p->now.derivative), product(b, pixelOf(frame)));
#endif
    p->now.d = sum(product(gain, p->now.d), product(b, p->c));
    steepen(&p->now, norm(a.value), 2 * a.exponent);
    const int steps = 1 << level;
    p->m += steps;
    p->n += steps;

    // The pixels kept so near the reference that its last points can stand in for theirs.
    if (steps > MEMORY) forget(&p->now.trail);
    for (int m = p->m - min(steps, MEMORY); WITH_MEMORY && m < p->m; ++m)
        remember(&p->now.trail, inEveryLane((Complex){reference.orbit[m].x, reference.orbit[m].y}));
}

// One step for a d that is too small for a plain real, or on the way to where a skip starts.
INLINE void stepWide(Cohort* p, Reference reference, WideN z, Frame frame) {
#if WITH_DISTANCE
    const WideN twiceZ = {z.value, z.exponent + 1};
    p->now.derivative = sum(product(twiceZ, p->now.derivative), pixelOf(frame));
#endif
    remember(&p->now.trail, narrow(z));
    const WideN twiceZPlusD = sum(everyLane(reference.wideOrbit[p->m]), z);
    p->now.d = sum(product(twiceZPlusD, p->now.d), p->c);
    steepen(&p->now, norm(z.value), 2 * z.exponent + 2);
    ++p->m;
    ++p->n;
}

// Whether plain reals are the way to go on: d is not too small for them, nor small enough to skip.
INLINE bool suitsNarrowSteps(const Cohort* p, OrbitPoint Z, realN dNorm, int limit) {
    const realN tiny = powerOfTwo((intN)(2 * NARROW_EXPONENT));
    const bool skipIsNear = SKIPS && !ANY(p->running & (dNorm >= Z.skipNorm));
    return limit - p->n >= BLOCK && !skipIsNear && !ANY(p->running & (dNorm < tiny));
}

// Steps in plain reals, where nearly all the time goes, until something needs wide numbers or the
// table. Returns the steps taken.
INLINE int stepNarrow(Cohort* p, Reference reference, Frame frame) {
    const int longestRun = 1024;  // Fixed, so that no result depends on where a budget ran out.
    const real slack = 1 << 2 * SLACK_BITS;
    const ComplexN c = narrow(p->c);
    ComplexN d = narrow(p->now.d);
    OrbitPoint Z = reference.orbit[p->m];
    ComplexN z = {Z.x + d.x, Z.y + d.y};
    realN zNorm = norm(z), dNorm;
    const int start = p->n;

    do {
        // Within a block, one test a step is enough: is z so large, or so small, that it needs attention?
        global const OrbitPoint* next = reference.orbit + p->m + 1;
        realN growth = 1;
        int steps = 0;
#if WITH_DISTANCE
        // The derivative keeps its exponent for the length of a block.
        WideN* derivative = &p->now.derivative;
        const intN pixelExponent = SMALLER(frame.exponent - derivative->exponent, (intN)32);
        const ComplexN pixel = scaled(inEveryLane(frame.right), powerOfTwo(pixelExponent));
#endif
#if WIDTH == 1
        // A GPU does not look past a branch, so ask for each point some steps before it is needed.
        OrbitPoint ahead[LOOK_AHEAD];
#pragma unroll
        for (int i = 0; i < LOOK_AHEAD; ++i) ahead[i] = next[i];
#endif
#pragma unroll
        for (int i = 0; i < BLOCK; ++i) {
            growth *= zNorm;
#if WITH_DISTANCE
            derivative->value = multiplyAdd(twice(z), derivative->value, pixel);
#endif
            remember(&p->now.trail, z);
            watchForPeriod(&p->now.trail, zNorm, (intN)0, (intN)(p->n + i));
            d = multiplyAdd((ComplexN){Z.x + z.x, Z.y + z.y}, d, c);
#if WIDTH == 1
            Z = ahead[i % LOOK_AHEAD];
            if (i + LOOK_AHEAD < BLOCK) ahead[i % LOOK_AHEAD] = next[i + LOOK_AHEAD];
#else
            Z = next[i];
#endif
            z = (ComplexN){Z.x + d.x, Z.y + d.y};
            zNorm = norm(z);
            steps = i + 1;
            if (ANY(p->running & ((zNorm < Z.alarmNorm) | (zNorm > ESCAPE_NORM)))) break;
        }
        p->m += steps;
        p->n += steps;
        steepen(&p->now, growth, (intN)(2 * steps));
#if WITH_DISTANCE
        *derivative = widen(derivative->value, derivative->exponent);
#endif
        const intN ended = p->running & ((zNorm > ESCAPE_NORM) | isAttracted(p));
        if (ANY(ended)) retire(p, ended, z);

        dNorm = norm(d);
        const bool atEnd = p->m == reference.last;
        if (atEnd || ANY(p->running & (zNorm < dNorm))) {
            if (atEnd || !ANY(p->running & (dNorm * slack < zNorm))) {
                d = z;
                dNorm = zNorm;
                p->m = 0;
                Z = reference.orbit[0];
            } else if (ANY(p->running & (zNorm * slack < dNorm))) {
                break;  // The cohort disagrees, which is for settle() to sort out.
            }
        }
    } while (ANY(p->running) && suitsNarrowSteps(p, Z, dNorm, frame.limit) && p->n - start < longestRun);

    p->now.d = widen(d, (intN)0);
    return p->n - start;
}

// Takes the cohort one move further. Returns what that cost, in narrow steps.
INLINE uint advance(Cohort* p, Reference reference, Frame frame) {
    const int wideCost = 8, limit = frame.limit;
    const WideN z = settle(p, reference, limit);
    if (!ANY(p->running)) return wideCost;

    const int dExponent = largestOf(p->now.d.exponent, p->running);
    const int cExponent = largestOf(p->c.exponent, p->running);
    int level = LOWEST_LEVEL;
    while (level < 30 && canSkip(p, reference, limit, level, dExponent, cExponent)) ++level;

    if (level <= WORTHWHILE_LEVEL &&
        suitsNarrowSteps(p, reference.orbit[p->m], norm(narrow(p->now.d)), limit)) {
        return wideCost + stepNarrow(p, reference, frame);
    }
#if WIDTH > 1
    // Tiny deltas could skip and large ones could step in plain reals, but together they can do neither.
    const intN tiny = p->running & (p->now.d.exponent < NARROW_EXPONENT);
    if (level == LOWEST_LEVEL && ANY(tiny) && dExponent > NARROW_EXPONENT + 4) {
        leaveBehind(p, tiny);
        return wideCost;
    }
#endif
    watchForPeriod(&p->now.trail, norm(z.value), z.exponent, (intN)p->n);
    if (level > LOWEST_LEVEL) {
        skip(p, reference, level - 1, frame);
        return WITH_MEMORY ? wideCost + MEMORY / 2 : wideCost;
    }
    stepWide(p, reference, z, frame);
    return wideCost;
}

INLINE void begin(Cohort* p, Place place, Batch batch, Frame frame) {
    const Cohort fresh = {
        .running = (intN)ALL_LANES, .m = 1, .n = 1, .output = place.output, .hasPixels = true};
    *p = fresh;
    p->c = p->now.d = widen(pointAt(place, batch, frame), (intN)frame.exponent);
    p->now.slope = 1;
#if WITH_DISTANCE
    p->now.derivative = pixelOf(frame);
#endif
    startTrail(&p->now.trail);
}

kernel void deep(Frame frame, Launch launch, global Progress* progress, global const Tile* tiles,
                 global const uint* convergedAt, global Cohort* cohorts, global uint* field,
                 global const OrbitPoint* orbit, global const Wide* wideOrbit, global const Skip* skips,
                 global const Reach* reaches, int last) {
    const Batch batch = {launch.layout, tiles, convergedAt};
    const Reference reference = {orbit, wideOrbit, skips, reaches, last};
    Cohort p = {.hasPixels = false};
    if (launch.resumes) p = cohorts[get_global_id(0)];

    uint steps = 0;
    bool pixelsLeft = true;
    while (steps < launch.budget && pixelsLeft) {
        if (!p.hasPixels) {
            const uint pixel = atomic_add(&progress->nextPixel, WIDTH);
            pixelsLeft = pixel < launch.endPixel;
            if (pixelsLeft && placeOf(pixel, batch).wanted) begin(&p, placeOf(pixel, batch), batch, frame);
        }
        while (ANY(p.running) && steps < launch.budget) steps += WIDTH * advance(&p, reference, frame);
#if WIDTH > 1
        if (!ANY(p.running) && ANY(p.waiting)) pickUpWaiting(&p);
#endif
        if (p.hasPixels && !ANY(p.running)) {
            store(&p.end, field, p.output, batch.layout, frame);
            p.hasPixels = false;
        }
    }

    cohorts[get_global_id(0)] = p;
    local uint group[2];
    report(progress, group, steps, pixelsLeft);
}
