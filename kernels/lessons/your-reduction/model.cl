// Each work-item adds its share of the run in a
// register. Then the group adds those in a tree.
kernel void sumRuns(global const float* values,
                    global float* sums, int run,
                    local float* partial) {
    const int me = get_local_id(0);
    const int g = get_group_id(0);
    const int size = get_local_size(0);
    float sum = 0;
    for (int k = me; k < run; k += size)
        sum += values[g * run + k];
    partial[me] = sum;
    for (int gap = size / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < gap)
            partial[me] += partial[me + gap];
    }
    if (me == 0) sums[g] = partial[0];
}
