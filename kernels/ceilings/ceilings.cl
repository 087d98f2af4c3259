// The most that a device can do: arithmetic with no memory traffic, and traffic with no arithmetic.

#ifndef DOUBLES
#define DOUBLES 0
#endif
#ifndef CPU
#define CPU 0
#endif
#ifndef FUSED
#define FUSED 1  // 0 where the device only imitates fma
#endif

#if FUSED
#define MULTIPLY_ADD fma
#else
#define MULTIPLY_ADD mad
#endif

#if DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double8 realN;
#else
typedef float real;
typedef float16 realN;
#endif

// A multiply-add takes several cycles, so several independent chains are needed to keep the units busy.
#if CPU
#define CHAINS 6
typedef realN Chain;  // 64 bytes
#else
#define CHAINS 8
typedef real Chain;
#endif

kernel void multiplyAdd(global Chain* results, float factor, int rounds) {
    Chain chains[CHAINS];
    const Chain a = factor, b = 1 - factor;
#pragma unroll
    for (int i = 0; i < CHAINS; ++i) chains[i] = (real)(get_global_id(0) + i);

    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int i = 0; i < 16 * CHAINS; ++i) chains[i % CHAINS] = MULTIPLY_ADD(chains[i % CHAINS], a, b);
    }

#pragma unroll
    for (int i = 1; i < CHAINS; ++i) chains[0] += chains[i];
    results[get_global_id(0)] = chains[0];  // or the compiler would drop the loop
}

kernel void fill(global float4* to, uint perItem) {
    for (uint i = 0; i < perItem; ++i) to[get_global_id(0) * perItem + i] = 1;
}

// A CPU's work-item copies one long run, for the prefetcher. A GPU's copies one float4, so that
// neighbouring work-items touch neighbouring addresses.
kernel void copy(global const float4* restrict from, global float4* restrict to, uint perItem) {
    const size_t first = get_global_id(0) * perItem;
    for (size_t i = first; i < first + perItem; ++i) to[i] = from[i];
}
