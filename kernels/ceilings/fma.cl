// The same sums in two ways. fma must round only once, so a device without the instruction imitates
// it with dozens of others. mad may round as it likes, and is never slower than a * b + c.

kernel void withFma(global float4* results, float factor, int rounds) {
    float4 x = (float4)(0, 1, 2, 3) + (float)get_global_id(0);
    for (int round = 0; round < rounds; ++round) x = fma(fma(x, factor, 1), factor, -1);
    results[get_global_id(0)] = x;
}

kernel void withMad(global float4* results, float factor, int rounds) {
    float4 x = (float4)(0, 1, 2, 3) + (float)get_global_id(0);
    for (int round = 0; round < rounds; ++round) x = mad(mad(x, factor, 1), factor, -1);
    results[get_global_id(0)] = x;
}
