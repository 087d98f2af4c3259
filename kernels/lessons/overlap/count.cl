// Work that takes about as long as the transfers do.
kernel void countUp(global const float* in,
                    global float* out, int steps) {
    const int i = get_global_id(0);
    float x = in[i];
    for (int k = 0; k < steps; ++k) x += 1;
    out[i] = x;
}
