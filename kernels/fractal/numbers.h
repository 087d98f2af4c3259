// The number types of the Mandelbrot kernels. The host picks them with two defines.

#ifndef NUMBERS_H
#define NUMBERS_H

#ifndef DOUBLES
#define DOUBLES 1  // 0 for floats throughout
#endif
#ifndef WIDTH
#define WIDTH 1  // pixels that a work-item holds side by side: 1 on a GPU, 16 on a CPU
#endif

// Left to itself the compiler fuses a * b + c here and not there, and two devices then disagree
// in the last bit. So every fused multiply-add is written out as fma().
#pragma OPENCL FP_CONTRACT OFF

#if DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#define REAL_BITS long
#else
#define REAL float
#define REAL_BITS int
#endif

#define JOIN(a, b) a##b
#define GLUE(a, b) JOIN(a, b)

// With these, the same code serves scalars and vectors. A comparison gives a mask: 1 for a true
// scalar, but all bits set in each true lane of a vector. `mask ? a : b` understands both.
#if WIDTH == 1
#define VECTOR(type) type
#define ANY(mask) (mask)
#define ALL_LANES 1
typedef int intN;
#else
#define VECTOR(type) GLUE(type, WIDTH)
#define ANY(mask) (orOfLanes(mask) != 0)
#define ALL_LANES (-1)
typedef VECTOR(REAL_BITS) intN;  // as wide as a real, so that its masks can choose between reals
#endif
#define CONVERT(type, value) GLUE(convert_, VECTOR(type))(value)
#define REINTERPRET(type, value) GLUE(as_, VECTOR(type))(value)

// A call would pass its vectors through memory.
#define INLINE static inline __attribute__((always_inline))

typedef REAL real;
typedef VECTOR(REAL) realN;

#if WIDTH > 1
// The built-in any() visits the lanes one by one. Folding halves together stays in vector registers.
INLINE REAL_BITS orOfLanes(intN mask) {
    const GLUE(REAL_BITS, 8) eight = mask.lo | mask.hi;
    const GLUE(REAL_BITS, 4) four = eight.lo | eight.hi;
    const GLUE(REAL_BITS, 2) two = four.lo | four.hi;
    return two.x | two.y;
}
#endif

typedef struct {
    real x, y;
} Complex;

typedef struct {
    realN x, y;
} ComplexN;

INLINE realN norm(ComplexN z) {
    return fma(z.x, z.x, z.y * z.y);
}

// a b + c
INLINE ComplexN multiplyAdd(ComplexN a, ComplexN b, ComplexN c) {
    const ComplexN result = {fma(a.x, b.x, fma(-a.y, b.y, c.x)), fma(a.x, b.y, fma(a.y, b.x, c.y))};
    return result;
}

// z^2 + c, in three multiply-adds and an addition
INLINE ComplexN iterate(ComplexN z, ComplexN c) {
    const ComplexN result = {fma(z.x, z.x, fma(-z.y, z.y, c.x)), fma(z.x + z.x, z.y, c.y)};
    return result;
}

#endif
