// Each cell feels a row of point sources.
kernel void field(global const float* table,
                  global float* volume, int n,
                  int terms, local float* copy) {
    const int size = get_local_size(0);
    const int me = get_local_id(0);
    for (int k = me; k < terms; k += size)
        copy[k] = table[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    const int i = get_global_id(0);
    if (i >= n * n * n) return;
    const float x = i % n, y = i / n % n;
    const float z = i / (n * n);
    const float away = 1 + y * y + z * z;
    float sum = 0;
    for (int k = 0; k < terms; ++k)
        sum += copy[k] / (away + (x - k) * (x - k));
    volume[i] = sum;
}
