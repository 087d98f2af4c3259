// One band of the picture, from row `top` down.
kernel void render(global int* band, int top,
                   int limit) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    const float re = (column - 560) / 256.0f;
    const float im = (288 - top - row) / 256.0f;
    float x = 0, y = 0;
    int n = 0;
    for (; n < limit && fma(x, x, y * y) <= 4; ++n) {
        const float t = fma(x, x, fma(-y, y, re));
        y = fma(2 * x, y, im);
        x = t;
    }
    band[row * get_global_size(0) + column] = n;
}
