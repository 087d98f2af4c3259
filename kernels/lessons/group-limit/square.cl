// The range may be longer than the array.
kernel void square(global const int* values,
                   global int* squares, int n) {
    const int i = get_global_id(0);
    if (i < n) squares[i] = values[i] * values[i];
}
