// A picture's statistics in one pass: sums, a minimum, a maximum and a histogram of its counts.
// All in integers, so the order of the additions, and with it the split, cannot matter.

#ifndef CPU
#define CPU 0
#endif

#define BINS 256
#define LEVELS_PER_ITERATION 65536

typedef struct {
    uint iteration;  // 0 if the point did not escape
    float fraction;  // or else, how many iterations it was followed
} Count;

typedef struct {
    long lowest, highest;  // levels
    ulong iterations;
    uint undecided, escapedLate;
} Tally;

typedef struct {
    Tally tally;
    uint bins[BINS];
} GroupResult;

static inline Tally merged(Tally a, Tally b) {
    return (Tally){min(a.lowest, b.lowest), max(a.highest, b.highest), a.iterations + b.iterations,
                   a.undecided + b.undecided, a.escapedLate + b.escapedLate};
}

// The last bin that starts at or below the level, by a binary search without branches.
static inline uint binOf(long level, global const long* binStarts) {
    uint bin = 0;
#pragma unroll
    for (uint step = BINS / 2; step > 0; step /= 2) bin += (uint)(binStarts[bin + step] <= level) * step;
    return bin;
}

kernel void countStatistics(global const Count* counts, uint length, uint limit, global const long* binStarts,
                            global GroupResult* results, local Tally* slots) {
    local uint bins[BINS];
    const uint item = get_local_id(0), size = get_local_size(0);
    for (uint bin = item; bin < BINS; bin += size) bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint share = (length + get_num_groups(0) - 1) / get_num_groups(0);
    const uint first = get_group_id(0) * share, end = min(first + share, length);
    Tally mine = {LONG_MAX, LONG_MIN, 0, 0, 0};
    for (uint i = first + item; i < end; i += size) {
        const Count count = counts[i];
        if (count.iteration == 0) {
            mine.iterations += (ulong)count.fraction;
            mine.undecided += count.fraction >= (float)limit;
            continue;
        }
        // The smooth count in fixed point. A float would lose the fraction of a high count.
        const long level =
            (long)count.iteration * LEVELS_PER_ITERATION + (long)(count.fraction * LEVELS_PER_ITERATION);
        mine = merged(mine, (Tally){level, level, count.iteration, 0, count.iteration > limit / 2});
#if CPU
        ++bins[binOf(level, binStarts)];  // A CPU's group is one work-item, which has nobody to race with.
#else
        atomic_inc(&bins[binOf(level, binStarts)]);
#endif
    }

    slots[item] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint live = size; live > 1; live = (live + 1) / 2) {
        const uint partner = item + (live + 1) / 2;
        if (partner < live) slots[item] = merged(slots[item], slots[partner]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    global GroupResult* result = results + get_group_id(0);
    if (item == 0) result->tally = slots[0];
    for (uint bin = item; bin < BINS; bin += size) result->bins[bin] = bins[bin];
}
