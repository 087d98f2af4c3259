// From the end of an orbit to a sample of the field.

#include "channels.h"
#include "trail.h"
#include "work.h"

#define ESCAPE_NORM 65536  // |z| > 256

typedef struct {
    ComplexN z;
    intN n;
#if WITH_DISTANCE
    ComplexN derivative;  // how z changes with one pixel to the right
#endif
    Trail trail;
} Orbit;

// A count is the iteration at which z escaped and a fraction that says by how much, kept apart so
// that the fraction survives any iteration number. A point that did not escape gets iteration 0
// and, in place of the fraction, how far it was followed.
typedef struct {
    uintN iteration;
    floatN fraction;
    floatN channels[CHANNEL_COUNT];
} Sample;

// The distance to the set is about |z| ln|z| / |dz|. As a complex number, z ln|z| / dz also points away from
// it.
INLINE void estimateDistance(Sample* sample, ComplexN z, ComplexN derivative, floatN log2Norm, Frame frame) {
    const floatN x = CONVERT(float, z.x), y = CONVERT(float, z.y);
    const floatN dx = CONVERT(float, derivative.x), dy = CONVERT(float, derivative.y);
    const floatN dNorm = dx * dx + dy * dy;
    const floatN length = log2Norm * (M_LN2_F / 2) / dNorm;
    const float down = frame.right.x * frame.down.y > frame.right.y * frame.down.x ? 1 : -1;
    // A derivative that has overflowed, even to NaN, belongs to a point that as good as touches the set.
    sample->channels[DISTANCE_X] = dNorm < 1e34f ? (x * dx + y * dy) * length : 0;
    sample->channels[DISTANCE_Y] = dNorm < 1e34f ? (y * dx - x * dy) * length * down : 0;
}

INLINE Sample sampleOf(const Orbit* end, Frame frame) {
    const realN endNorm = norm(end->z);
    const VECTOR(int) escaped = CONVERT(int, endNorm > ESCAPE_NORM), n = CONVERT(int, end->n);
    const floatN log2Norm = native_log2(CONVERT(float, endNorm));
    const floatN fraction = 5 - native_log2(log2Norm);  // 1 - log2(ln|z| / ln 256)
    Sample sample = {REINTERPRET(uint, escaped ? n : 0), escaped ? fraction : CONVERT(float, n)};

#if WITH_DISTANCE
    estimateDistance(&sample, end->z, end->derivative, log2Norm, frame);
#endif
#if WITH_ANGLE
    const floatN turns = atan2(CONVERT(float, end->z.y), CONVERT(float, end->z.x)) * (M_1_PI_F / 2);
    sample.channels[ANGLE] = turns < 0 ? turns + 1 : turns;
#endif

    // Taking the last step only by its fraction leaves no edge where the iteration changes.
    Trail further = end->trail;
    remember(&further, end->z);
#define PARTLY_FURTHER(field) \
    mad(CONVERT(float, further.field - end->trail.field), fraction, CONVERT(float, end->trail.field))
#if WITH_STRIPES
    sample.channels[STRIPES] = PARTLY_FURTHER(stripes);
#endif
#if WITH_RING_TRAP
    sample.channels[RING_TRAP] = PARTLY_FURTHER(ringTrap);
#endif
#if WITH_CROSS_TRAP
    sample.channels[CROSS_TRAP] = PARTLY_FURTHER(crossTrap);
#endif

#pragma unroll
    for (int i = 0; i < PERIOD; ++i) sample.channels[i] = escaped ? sample.channels[i] : 0;
#if WITH_PERIOD
    sample.channels[PERIOD] = escaped ? 0 : CONVERT(float, end->trail.period);
#endif
    return sample;
}

// Stores the WIDTH samples that begin at `output`.
INLINE void store(const Orbit* end, global uint* field, uint output, Layout layout, Frame frame) {
    const Sample sample = sampleOf(end, frame);
    storePairs(field + 2 * output, layout.slotWidth, sample.iteration, REINTERPRET(uint, sample.fraction));
#pragma unroll
    for (int i = 0; i < CHANNEL_COUNT; ++i) {
        if (CHANNELS >> i & 1) {
            storePatch(field + planeOf(i, CHANNELS, layout) + output, layout.slotWidth,
                       REINTERPRET(uint, sample.channels[i]));
        }
    }
}
