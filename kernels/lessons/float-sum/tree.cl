float cube(float k) {
    return k * k * k;
}

// Work-group i sums the first (i + 1) * stride
// cubes: in short runs, and then in a tree.
kernel void sumCubes(global float* sums, int stride,
                     local float* partial) {
    const int i = get_group_id(0);
    const int n = (i + 1) * stride;
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    float sum = 0;
    for (int k = 1 + me; k <= n; k += size)
        sum += cube(k);
    partial[me] = sum;
    for (int gap = size / 2; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < gap)
            partial[me] += partial[me + gap];
    }
    if (me == 0) sums[i] = partial[0];
}
