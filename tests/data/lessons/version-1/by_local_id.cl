kernel void reverse(global const int* in, global int* out, local int* copy) {
    const int first = 0;
    copy[first + get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = copy[first + get_local_size(0) - 1 - get_local_id(0)];
}
