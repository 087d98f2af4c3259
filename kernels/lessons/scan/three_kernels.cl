// The sum of the group's values up to mine.
int scanInGroup(int value, local int* partial) {
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    for (int gap = 1; gap < size; gap *= 2) {
        partial[me] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me >= gap) value += partial[me - gap];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return value;
}

kernel void scanGroups(global const int* values,
                       global int* sums,
                       global int* totals,
                       local int* partial) {
    const int i = get_global_id(0);
    const int g = get_group_id(0);
    sums[i] = scanInGroup(values[i], partial);
    if (get_local_id(0) == get_local_size(0) - 1)
        totals[g] = sums[i];
}

// One group, with a work-item for each total.
kernel void scanTotals(global int* totals,
                       local int* partial) {
    const int g = get_global_id(0);
    totals[g] = scanInGroup(totals[g], partial);
}

kernel void addTotals(global int* sums,
                      global const int* totals) {
    const int g = get_group_id(0);
    if (g > 0)
        sums[get_global_id(0)] += totals[g - 1];
}
