// Each work-item copies one entry of the table,
// and then looks up another.
kernel void lookUp(global const int* table,
                   global int* found,
                   local int* copy) {
    const int me = get_local_id(0);
    copy[me] = table[get_global_id(0)];
    mem_fence(CLK_LOCAL_MEM_FENCE);
    const int other = get_local_size(0) - 1 - me;
    found[get_global_id(0)] = copy[other];
}
