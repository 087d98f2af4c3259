// counts[row * width + column] is to hold how many
// steps of z = z * z + c, from z = 0, it takes until
// |z| > 2, but at most `limit`. The pixel's c is
// left + column * pixel + (top - row * pixel) i.
// The range may be larger than the picture.
kernel void mandelbrot(global int* counts, int width,
                       int height, float left,
                       float top, float pixel,
                       int limit) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (column >= width || row >= height) return;
    const float re = left + column * pixel;
    const float im = top - row * pixel;
    // So far this knows only the first step.
    const int n = re * re + im * im > 4 ? 1 : limit;
    counts[row * width + column] = n;
}
