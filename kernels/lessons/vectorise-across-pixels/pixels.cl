// 32 neighbouring pixels for each work-item.
kernel void convolve(global const float* image,
                     global const float* filter,
                     global float* result, int side,
                     int taps) {
    const int x = 32 * get_global_id(0);
    const int y = get_global_id(1);
    const int pitch = side + taps - 1;
    float16 left = 0, right = 0;
    for (int row = 0; row < taps; ++row) {
        global const float* in =
            image + (y + row) * pitch + x;
        for (int k = 0; k < taps; ++k) {
            const float w = filter[row * taps + k];
            left += w * vload16(0, in + k);
            right += w * vload16(1, in + k);
        }
    }
    vstore16(left, 0, result + y * side + x);
    vstore16(right, 1, result + y * side + x);
}
