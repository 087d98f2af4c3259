kernel void twice(global const float* in, global float* out) {
    const int i = get_global_id(0);
    out[i] = 2 * in[i];
}
