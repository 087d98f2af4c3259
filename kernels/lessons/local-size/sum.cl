// Each work-group sums its own run of values.
kernel void sumRuns(global const float* values,
                    global float* sums,
                    local float* partial) {
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    partial[me] = values[get_global_id(0)];
    for (int gap = size / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < gap)
            partial[me] += partial[me + gap];
    }
    if (me == 0) sums[get_group_id(0)] = partial[0];
}
