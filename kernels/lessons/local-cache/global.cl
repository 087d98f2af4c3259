// Each cell feels a row of point sources.
kernel void field(global const float* table,
                  global float* volume, int n,
                  int terms) {
    const int i = get_global_id(0);
    if (i >= n * n * n) return;
    const float x = i % n, y = i / n % n;
    const float z = i / (n * n);
    const float away = 1 + y * y + z * z;
    float sum = 0;
    for (int k = 0; k < terms; ++k)
        sum += table[k] / (away + (x - k) * (x - k));
    volume[i] = sum;
}
