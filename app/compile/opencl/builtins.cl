// OpenCL C's built-in functions, which clang declares but leaves as calls. The build turns this file into bitcode, and each
// kernel takes from it what it calls. It is built once with NVIDIA's libdevice for the mathematics, and once without,
// which leaves those calls to the CPU engine.
//
// It is compiled without line information, so every instruction here belongs to the learner's line that called it.
// A built-in that is missing stays a call to nothing, which the engines refuse by name.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define BUILT_IN __attribute__((overloadable, always_inline))

// Each of these applies the macro M to every member of a family, followed by the other arguments.
#define EACH_WIDTH(M, ...) M(, __VA_ARGS__) EACH_VECTOR(M, __VA_ARGS__)
#define EACH_VECTOR(M, ...) M(2, __VA_ARGS__) M(3, __VA_ARGS__) M(4, __VA_ARGS__) M(8, __VA_ARGS__) M(16, __VA_ARGS__)
// With the names of two narrower parts.
#define EACH_SPLIT(M, ...) \
    M(2, s0, s1, __VA_ARGS__) M(3, s01, s2, __VA_ARGS__) M(4, lo, hi, __VA_ARGS__) M(8, lo, hi, __VA_ARGS__) \
    M(16, lo, hi, __VA_ARGS__)
// The type, the signed and the unsigned integer of its size, and its bits.
#define EACH_INTEGER(M) \
    M(char, char, uchar, 8) M(uchar, char, uchar, 8) M(short, short, ushort, 16) M(ushort, short, ushort, 16) \
    M(int, int, uint, 32) M(uint, int, uint, 32) M(long, long, ulong, 64) M(ulong, long, ulong, 64)
#define EACH_REAL(M) M(float, int, uint, 32) M(double, long, ulong, 64)
#define EACH_TYPE(M) EACH_INTEGER(M) EACH_REAL(M)

// The vector forms of a function that works on each component alone. R is its result, and A, B and C its parameters.
#define SPLIT_1(N, L, H, R, f, A) BUILT_IN R##N f(A##N a) { return (R##N)(f(a.L), f(a.H)); }
#define SPLIT_2(N, L, H, R, f, A, B) BUILT_IN R##N f(A##N a, B##N b) { return (R##N)(f(a.L, b.L), f(a.H, b.H)); }
#define SPLIT_3(N, L, H, R, f, A, B, C) \
    BUILT_IN R##N f(A##N a, B##N b, C##N c) { return (R##N)(f(a.L, b.L, c.L), f(a.H, b.H, c.H)); }

// Such a function in every width, from its value for the scalars x, y and z.
#define UNARY(R, f, A, value) BUILT_IN R f(A x) { return value; } EACH_SPLIT(SPLIT_1, R, f, A)
#define BINARY(R, f, A, B, value) BUILT_IN R f(A x, B y) { return value; } EACH_SPLIT(SPLIT_2, R, f, A, B)
#define TERNARY(T, f, value) BUILT_IN T f(T x, T y, T z) { return value; } EACH_SPLIT(SPLIT_3, T, f, T, T, T)

// The forms whose last parameter, or last two, are scalars that stand for every component.
#define SCALAR_LAST(N, f, T, B) BUILT_IN T##N f(T##N x, B y) { return f(x, (B##N)y); }
#define SCALAR_BOUNDS(N, T) BUILT_IN T##N clamp(T##N x, T low, T high) { return clamp(x, (T##N)low, (T##N)high); }

#include "work_items.h"

#include "integers.h"

#include "mathematics.h"

#include "relations.h"

#include "conversions.h"

#include "memory.h"
