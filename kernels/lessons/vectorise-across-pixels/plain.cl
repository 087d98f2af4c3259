// One pixel for each work-item.
kernel void convolve(global const float* image,
                     global const float* filter,
                     global float* result, int side,
                     int taps) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int pitch = side + taps - 1;
    float sum = 0;
    for (int row = 0; row < taps; ++row) {
        global const float* in =
            image + (y + row) * pitch + x;
        for (int k = 0; k < taps; ++k) {
            const float w = filter[row * taps + k];
            sum += w * in[k];
        }
    }
    result[y * side + x] = sum;
}
