// The vector types, with their make_ functions. variables.h has uint3.
#pragma once

#define __WB_VECTOR_4(name, T, bytes) \
    struct __align__(bytes) name { T x, y, z, w; }; \
    __WB_BOTH name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }
#define __WB_VECTORS(name, T) struct name##3 { T x, y, z; }; __WB_OTHER_VECTORS(name, T)
#define __WB_OTHER_VECTORS(name, T) \
    struct name##1 { T x; }; \
    struct __align__(2 * sizeof(T)) name##2 { T x, y; }; \
    __WB_BOTH name##1 make_##name##1(T x) { return {x}; } \
    __WB_BOTH name##2 make_##name##2(T x, T y) { return {x, y}; } \
    __WB_BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    __WB_VECTOR_4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)
#define __WB_WIDE_VECTORS(name, T) \
    __WB_VECTORS(name, T) __WB_VECTOR_4(name##4_16a, T, 16) __WB_VECTOR_4(name##4_32a, T, 32)

__WB_VECTORS(char, signed char) __WB_VECTORS(uchar, unsigned char)
__WB_VECTORS(short, short) __WB_VECTORS(ushort, unsigned short)
__WB_VECTORS(int, int) __WB_OTHER_VECTORS(uint, unsigned int) __WB_VECTORS(float, float)
__WB_WIDE_VECTORS(long, long) __WB_WIDE_VECTORS(ulong, unsigned long)
__WB_WIDE_VECTORS(longlong, long long) __WB_WIDE_VECTORS(ulonglong, unsigned long long)
__WB_WIDE_VECTORS(double, double)
