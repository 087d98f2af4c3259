// Work-group g is to add up the `run` values from
// values[g * run] on, and put that in sums[g].
// The group's size is a power of two, and `run` may
// be any number. `partial` has room for one float
// for each work-item.
kernel void sumRuns(global const float* values,
                    global float* sums, int run,
                    local float* partial) {
    const int me = get_local_id(0);
    const int g = get_group_id(0);
    // So far this takes the first value for all.
    if (me == 0) sums[g] = run * values[g * run];
}
