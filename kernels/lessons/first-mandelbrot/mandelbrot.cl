// One work-item for each pixel. It counts the steps
// of z = z * z + c until z leaves the circle |z| = 2.
kernel void mandelbrot(global int* counts, int width,
                       int height, float left,
                       float top, float pixel,
                       int limit) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (column >= width || row >= height) return;
    const float re = left + column * pixel;
    const float im = top - row * pixel;
    float x = 0, y = 0;
    int n = 0;
    for (; n < limit && x * x + y * y <= 4; ++n) {
        const float nextX = x * x - y * y + re;
        y = 2 * x * y + im;
        x = nextX;
    }
    counts[row * width + column] = n;
}
