float cube(float k) {
    return k * k * k;
}

// Work-item i sums the first (i + 1) * stride
// cubes, just as a loop on the host would.
kernel void sumCubes(global float* sums, int stride) {
    const int i = get_global_id(0);
    const int n = (i + 1) * stride;
    // Volatile, or some compilers change the order.
    volatile float sum = 0;
    for (int k = 1; k <= n; ++k) sum += cube(k);
    sums[i] = sum;
}
