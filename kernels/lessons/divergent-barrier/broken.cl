// Each work-group takes the dot product of one
// run of a and b.
kernel void dotRuns(global const float* a,
                    global const float* b,
                    global float* dots,
                    local float* partial) {
    const int i = get_global_id(0);
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    partial[me] = a[i] * b[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int gap = size / 2; gap > 0; gap /= 2) {
        if (me < gap) {
            partial[me] += partial[me + gap];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    if (me == 0) dots[get_group_id(0)] = partial[0];
}
