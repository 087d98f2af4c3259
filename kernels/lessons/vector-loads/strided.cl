// A work-group copies a tile to local memory, four
// floats for each work-item, and writes it out
// backwards. The first notes who read what.
kernel void reverse(global const float* in,
                    global float* out,
                    global int* reader,
                    local float* tile) {
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    const int start = 4 * size * get_group_id(0);
    for (int k = me; k < 4 * size; k += size) {
        tile[k] = in[start + k];
        if (start == 0) reader[k] = me;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = me; k < 4 * size; k += size)
        out[start + k] = tile[4 * size - 1 - k];
}
