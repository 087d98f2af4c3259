// A work-group doubles one block of the array, with
// `each` elements for every work-item.
kernel void twice(global const float* in,
                  global float* out, int each) {
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    const int block = get_group_id(0) * size * each;
    for (int k = 0; k < each; ++k) {
        const int i = block + me * each + k;
        out[i] = 2 * in[i];
    }
}
