// One pixel for each work-item.
kernel void convolve(global const float* image,
                     global const float* filter,
                     global float* result, int side,
                     int taps) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= side || y >= side) return;
    const int pitch = side + taps - 1;
    float sum = 0;
    for (int row = 0; row < taps; ++row) {
        for (int k = 0; k < taps; ++k)
            sum += filter[row * taps + k] *
                   image[(y + row) * pitch + x + k];
    }
    result[y * side + x] = sum;
}
