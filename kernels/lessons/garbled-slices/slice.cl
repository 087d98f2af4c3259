int escape(int column, int row) {
    const float re = (column - 280) / 128.0f;
    const float im = (150 - row) / 128.0f;
    float x = 0, y = 0;
    int n = 0;
    for (; n < 64 && fma(x, x, y * y) <= 4; ++n) {
        const float t = fma(x, x, fma(-y, y, re));
        y = fma(2 * x, y, im);
        x = t;
    }
    return n;
}

// A device's buffer holds its own columns only.
kernel void render(global int* picture, int left) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int columns = get_global_size(0);
    picture[y * columns + x] = escape(left + x, y);
}
