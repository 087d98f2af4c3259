// One cell for each work-item. Those that padding
// adds have nothing to do.
kernel void fill(global int* volume, int n) {
    const int i = get_global_id(0);
    if (i >= n * n * n) return;
    const int x = i % n, y = i / n % n;
    const int z = i / (n * n);
    volume[i] = x * y + z;
}
