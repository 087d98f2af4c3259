#ifndef N
#define N 161
#endif
#define AREA (N * N)

// Each work-item fills four cells of the volume.
kernel void fill(global int* volume) {
    const int first = 4 * get_global_id(0);
    int x = first % N;
    int y = first % AREA / N;
    int z = first / AREA;
    const int end = min(first + 4, N * N * N);
    for (int i = first; i < end; ++i) {
        volume[i] = x * y + z;
        if (++x == N) x = 0, ++y;
        if (y == N) y = 0, ++z;
    }
}
