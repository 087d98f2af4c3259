// Even elements count up, and odd ones count down.
kernel void count(global const float* in,
                  global float* out, int steps) {
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    // One half of the group takes the even
    // elements, and the other the odd.
    const int mine = 2 * me % size + 2 * me / size;
    const int i = get_group_id(0) * size + mine;
    float x = in[i];
    if (i % 2 == 0) {
        for (int k = 0; k < steps; ++k) x += 1;
    } else {
        for (int k = 0; k < steps; ++k) x -= 2;
    }
    out[i] = x;
}
