// Every work-item adds its own term to the total.
kernel void addUp(global const int* terms,
                  global int* total) {
    const int term = terms[get_global_id(0)];
    const int before = *total;
    barrier(CLK_GLOBAL_MEM_FENCE);
    *total = before + term;
}
