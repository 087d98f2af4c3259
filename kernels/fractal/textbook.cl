// The kernel of any introduction to OpenCL, with nothing added. Speed-ups are quoted over this one. It
// cannot be stopped, so only the benchmark runs it; `plain` is the same loop made fit for a window.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
    uint iteration;
    float fraction;
} Count;

kernel void textbook(double2 corner, double2 right, double2 down, int width, int top, uint limit,
                     global Count* counts) {
    const int pixel = get_global_id(0);
    const double2 c = corner + pixel % width * right + (top + pixel / width) * down;
    double x = c.x, y = c.y;
    uint n = 1;
    while (n < limit && x * x + y * y <= 65536) {
        const double nextX = x * x - y * y + c.x;
        y = 2 * x * y + c.y;
        x = nextX;
        ++n;
    }
    const float norm = x * x + y * y;
    counts[pixel] = norm > 65536 ? (Count){n, 1 - log2(log2(norm) / 16)} : (Count){0, n};
}
