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
    vstore4(vload4(me, in + start), me, tile);
    if (start == 0) vstore4((int4)me, me, reader);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = me; k < 4 * size; k += size)
        out[start + k] = tile[4 * size - 1 - k];
}
