// This runs once for every work-item, and many of
// them at once. Each adds one pair of elements.
kernel void add(global const float* a,
                global const float* b,
                global float* sum, int n) {
    // Which work-item am I?
    const int i = get_global_id(0);
    // The last group may reach past the arrays.
    if (i < n) sum[i] = a[i] + b[i];
}
