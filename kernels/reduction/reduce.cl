// Six ways to reduce an array, each curing a fault of the one before. In all of them a work-group
// folds its slots of local memory into one, with a barrier after every round: work-items
// need not run in step, not even neighbours.

#include "ranges.h"
#include "recording.h"

#ifndef CPU
#define CPU 0
#endif

#define ARGUMENTS \
    global const Element *x, global const Element *y, Cut cut, global Total *partials, local Total *slots

// Neighbours first. The busy work-items lie among idle ones.
kernel void interleaved(ARGUMENTS) {
    const uint item = get_local_id(0), size = get_local_size(0);
    slots[item] = termAt(myRange(x, y, cut), get_global_id(0));
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint stride = 1; stride < size; stride *= 2) {
        if (item % (2 * stride) == 0 && item + stride < size) {
            fold(slots, item, item + stride);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) partials[myPartial()] = slots[0];
}

// Folds the upper half onto the lower, so busy work-items stay
// together. Of an odd number of slots, the middle one waits.
static inline void foldInHalves(  //
    Total mine, global Total* partials, local Total* slots) {
    const uint item = get_local_id(0), size = get_local_size(0);
    slots[item] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint live = size; live > 1; live = (live + 1) / 2) {
        const uint partner = item + (live + 1) / 2;
        if (partner < live) {
            fold(slots, item, partner);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) partials[myPartial()] = slots[0];
}

kernel void sequential(ARGUMENTS) {
    foldInHalves(termAt(myRange(x, y, cut), get_global_id(0)), partials, slots);
}

// Half of the work-items above load and then never add. Here each adds once as it loads.
kernel void addOnLoad(ARGUMENTS) {
    const Range range = myRange(x, y, cut);
    const uint size = get_local_size(0), i = 2 * size * get_group_id(0) + get_local_id(0);
    foldInHalves(combine(termAt(range, i), termAt(range, i + size)), partials, slots);
}

// Adding in a register needs no barrier, so do most of the work there.
// At every step, neighbouring work-items read neighbouring elements.
kernel void gridStride(ARGUMENTS) {
    const Range range = myRange(x, y, cut);
    Total mine = identity();
    for (uint i = get_global_id(0); i < range.length; i += get_global_size(0)) {
        mine = combine(mine, termAt(range, i));
    }
    foldInHalves(mine, partials, slots);
}

// The few elements after the last whole packet.
static inline Total leftovers(Range range) {
    Total mine = identity();
    const uint first = range.length - range.length % PACKET_LENGTH;
    for (uint i = first + get_global_id(0); i < range.length; i += get_global_size(0)) {
        mine = combine(mine, termAt(range, i));
    }
    return mine;
}

// The same with 16 bytes to a load.
kernel void vectorLoads(ARGUMENTS) {
    const Range range = myRange(x, y, cut);
    Total mine = leftovers(range);
    for (uint i = get_global_id(0); i < range.length / PACKET_LENGTH; i += get_global_size(0)) {
        mine = combine(mine, termsOfPacket(range, i));
    }
    foldInHalves(mine, partials, slots);
}

#if CPU

#define STREAMS 4
// The loop over the lanes is the one that is vectorised. Large totals need a longer one to gain by it.
#if ARITHMETIC == COMPENSATED || LIMBS > 1
#define LANES 64
#define UNROLLED _Pragma("unroll 1")
#else
#define LANES 16
#define UNROLLED _Pragma("unroll")
#endif

// A core fetches ahead by itself, but not across the end of a page. A hint past the array is harmless.
static inline void fetchAhead(global const Element* lanes) {
#if defined(__x86_64__) || defined(__aarch64__)
    for (size_t byte = 0; byte < LANES * sizeof(Element); byte += 64)
        __builtin_prefetch((global const char*)lanes + 1024 + byte);
#endif
}

// A core runs one work-item at a time, so each gets a stretch of its own. It reads that in several
// streams, to keep more cache lines on their way, and adds in lanes, which become vector registers.
kernel void tuned(ARGUMENTS) {
    const Range range = myRange(x, y, cut);
    const uint streamLength = range.length / (get_global_size(0) * STREAMS * LANES) * LANES;
    const size_t first = get_global_id(0) * STREAMS * streamLength;

    Total lanes[STREAMS * LANES];
    for (uint k = 0; k < STREAMS * LANES; ++k) lanes[k] = identity();
    for (size_t i = first; i < first + streamLength; i += LANES) {
        UNROLLED for (size_t stream = 0; stream < STREAMS; ++stream) {
            const size_t at = i + stream * streamLength;
            fetchAhead(range.x + at);
            if (OPERATION >= DOT) fetchAhead(range.y + at);
            Total* own = lanes + stream * LANES;
            for (size_t k = 0; k < LANES; ++k)
                own[k] = combine(own[k], term(range.x[at + k], range.y[at + k]));
        }
    }

    Total mine = identity();
    for (uint k = 0; k < STREAMS * LANES; ++k) mine = combine(mine, lanes[k]);
    const uint streamed = get_global_size(0) * STREAMS * streamLength;
    for (uint i = streamed + get_global_id(0); i < range.length; i += get_global_size(0)) {
        mine = combine(mine, termAt(range, i));
    }
    foldInHalves(mine, partials, slots);
}

#else

// Memory answers slowly, so each work-item asks for four packets before it uses the first.
kernel void tuned(ARGUMENTS) {
    const Range range = myRange(x, y, cut);
    const uint packets = range.length / PACKET_LENGTH, stride = get_global_size(0);
    Total mine = leftovers(range);
    uint i = get_global_id(0);
    for (; i + 3 * stride < packets; i += 4 * stride) {
        const Total near = combine(termsOfPacket(range, i), termsOfPacket(range, i + stride));
        const Total far = combine(termsOfPacket(range, i + 2 * stride), termsOfPacket(range, i + 3 * stride));
        mine = combine(mine, combine(near, far));
    }
    for (; i < packets; i += stride) mine = combine(mine, termsOfPacket(range, i));
    foldInHalves(mine, partials, slots);
}

#endif

// Work-groups cannot wait for each other, so a second launch, with a group for each range,
// combines what the first one left.
kernel void combinePartials(global const Total* earlier, uint count, global Total* partials,
                            local Total* slots) {
    Total mine = identity();
    for (uint i = get_local_id(0); i < count; i += get_local_size(0)) {
        mine = combine(mine, earlier[get_group_id(1) * count + i]);
    }
    foldInHalves(mine, partials, slots);
}
