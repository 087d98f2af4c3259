kernel void halve(global float* halves) {
    const int i = get_global_id(0);
    halves[i] = i / 2.0f;
}
