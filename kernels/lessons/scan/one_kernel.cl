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
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int k = 0; k < g; ++k) sums[i] += totals[k];
}
