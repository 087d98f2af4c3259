// The result is side x side pixels. Each is to hold
// the sum of the taps x taps weights of the filter,
// each times the pixel of the image under it, when
// the filter's top left corner lies at (x, y).
// The range may be larger than the result.
kernel void convolve(global const float* image,
                     global const float* filter,
                     global float* result, int side,
                     int taps) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= side || y >= side) return;
    const int pitch = side + taps - 1;
    // So far this copies the pixel under the middle.
    const int middle = taps / 2;
    result[y * side + x] =
        image[(y + middle) * pitch + x + middle];
}
