// Every work-item adds its own term to the total.
kernel void addUp(global const int* terms,
                  global int* total) {
    const int term = terms[get_global_id(0)];
    atomic_add(total, term);
}
