// A 16-bit floating-point type and its pair. cuda_fp16.h and cuda_bf16.h each include this with their own meaning for:
//   __WB_T, __WB_T2       the two types
//   __WB_RAW, __WB_RAW2   the structs that hold their bits
//   __WB_NAME(a, b)       a function's name with the type's name between a and b, as in __float2half_rn
//   __WB_TYPE             PTX's name for the type
//   __WB_MAY_FUSE         the rounding of a plain sum or product: none lets the assembler fuse them
//   __WB_HAS_FMA          whether NVIDIA's header has __hfma for this type and architecture
//   __WB_OWN_MEMBERS      the constructor from the other 16-bit type
#include "vectors.h"

#define __WB_BITS(x) __builtin_bit_cast(unsigned short, x)
#define __WB_EACH_INTEGER(M, ...) \
    M(__VA_ARGS__, short, short, ".s16", h) M(__VA_ARGS__, ushort, unsigned short, ".u16", h) \
    M(__VA_ARGS__, int, int, ".s32", r) M(__VA_ARGS__, uint, unsigned, ".u32", r) \
    M(__VA_ARGS__, ll, long long, ".s64", l) M(__VA_ARGS__, ull, unsigned long long, ".u64", l)
// Host code may use these too, but is never compiled, so PTX in them does no harm.
#define __WB_CONVERT(code, Bits, to, from, x) ({ Bits v; asm("cvt" code " %0, %1;" : "=" #to(v) : #from(x)); v; })

#define __WB_MEMBERS(T, Wide, type, letter) \
    __WB_BOTH __WB_T(T x) : __x(__WB_CONVERT(".rn" __WB_TYPE type, unsigned short, h, letter, (Wide)x)) {} \
    __WB_BOTH __WB_T& operator=(T x) { return *this = __WB_T(x); } \
    __WB_BOTH operator T() const { return __WB_CONVERT(".rzi" type __WB_TYPE, Wide, letter, h, __x); }
struct __align__(2) __WB_RAW { unsigned short x; };
struct __align__(4) __WB_RAW2 { unsigned short x, y; };
struct __align__(2) __WB_T {
    __WB_T() = default;
    __WB_OWN_MEMBERS
    __WB_BOTH constexpr __WB_T(const __WB_RAW& raw) : __x(raw.x) {}
    __WB_BOTH operator __WB_RAW() const { return {__x}; }
    __WB_BOTH operator __WB_RAW() const volatile { return {__x}; }
    __WB_BOTH __WB_T& operator=(const __WB_RAW& raw) { return __x = raw.x, *this; }
    __WB_BOTH volatile __WB_T& operator=(const __WB_RAW& raw) volatile { return __x = raw.x, *this; }
    __WB_BOTH __WB_T(float x) : __x(__WB_CONVERT(".rn" __WB_TYPE ".f32", unsigned short, h, f, x)) {}
    __WB_BOTH __WB_T(double x) : __x(__WB_CONVERT(".rn" __WB_TYPE ".f64", unsigned short, h, d, x)) {}
    __WB_BOTH __WB_T& operator=(float x) { return *this = __WB_T(x); }
    __WB_BOTH __WB_T& operator=(double x) { return *this = __WB_T(x); }
    __WB_BOTH operator float() const { return __WB_CONVERT(".f32" __WB_TYPE, float, f, h, __x); }
    __WB_BOTH constexpr operator bool() const { return (__x & 0x7fff) != 0; }
    __WB_BOTH operator signed char() const { return __WB_CONVERT(".rzi.s8" __WB_TYPE, short, h, h, __x); }
    __WB_BOTH operator unsigned char() const { return __WB_CONVERT(".rzi.u8" __WB_TYPE, short, h, h, __x); }
    __WB_BOTH operator char() const { return (signed char)*this; }
    __WB_MEMBERS(short, short, ".s16", h) __WB_MEMBERS(unsigned short, unsigned short, ".u16", h)
    __WB_MEMBERS(int, int, ".s32", r) __WB_MEMBERS(unsigned, unsigned, ".u32", r)
    __WB_MEMBERS(long, long, ".s64", l) __WB_MEMBERS(unsigned long, unsigned long, ".u64", l)
    __WB_MEMBERS(long long, long, ".s64", l) __WB_MEMBERS(unsigned long long, unsigned long, ".u64", l)

protected:
    unsigned short __x;
};
struct __align__(4) __WB_T2 {
    __WB_T x, y;
    __WB_T2() = default;
    __WB_BOTH constexpr __WB_T2(const __WB_T& x, const __WB_T& y) : x(x), y(y) {}
    __WB_BOTH __WB_T2(const __WB_RAW2& raw) : x(__WB_RAW{raw.x}), y(__WB_RAW{raw.y}) {}
    __WB_BOTH operator __WB_RAW2() const { return {__WB_BITS(x), __WB_BITS(y)}; }
};
#ifndef __WB_NO_MEMORY
namespace __wb {
__WB_ONE_ACCESS(__WB_T) __WB_ONE_ACCESS(__WB_T2)
}
#endif

// Conversions, and moves between the parts of a pair.
#define __WB_WITH_INTEGER(mode, ptx, name, Integer, type, letter) \
    __WB_BOTH Integer __WB_NAME(__, 2##name##_##mode)(__WB_T x) { \
        return __WB_CONVERT("." ptx "i" type __WB_TYPE, Integer, letter, h, __WB_BITS(x)); \
    } \
    __WB_BOTH __WB_T __WB_NAME(__##name##2, _##mode)(Integer x) { \
        return __WB_RAW{__WB_CONVERT("." ptx __WB_TYPE type, unsigned short, h, letter, x)}; \
    }
#define __WB_WITH_INTEGERS(mode, ptx, ...) __WB_EACH_INTEGER(__WB_WITH_INTEGER, mode, ptx)
#ifndef __WB_NO_NARROW_INTEGERS
__WB_EACH_ROUNDING(__WB_WITH_INTEGERS)
#endif
#define __WB_ROUNDED_NARROW(mode, ptx, ...) \
    __WB_BOTH __WB_T __WB_NAME(__float2, _##mode)(float x) { \
        return __WB_RAW{__WB_CONVERT("." ptx __WB_TYPE ".f32", unsigned short, h, f, x)}; \
    }
__WB_EACH_ROUNDING(__WB_ROUNDED_NARROW)
__WB_BOTH __WB_T __WB_NAME(__float2, )(float x) { return x; }
__WB_BOTH __WB_T __WB_NAME(__double2, )(double x) { return x; }
__WB_BOTH float __WB_NAME(__, 2float)(__WB_T x) { return x; }
__WB_BOTH signed char __WB_NAME(__, 2char_rz)(__WB_T x) { return x; }
__WB_BOTH unsigned char __WB_NAME(__, 2uchar_rz)(__WB_T x) { return x; }
__WB_BOTH short __WB_NAME(__, _as_short)(__WB_T x) { return __WB_BITS(x); }
__WB_BOTH unsigned short __WB_NAME(__, _as_ushort)(__WB_T x) { return __WB_BITS(x); }
__WB_BOTH __WB_T __WB_NAME(__short_as_, )(short x) { return __WB_RAW{(unsigned short)x}; }
__WB_BOTH __WB_T __WB_NAME(__ushort_as_, )(unsigned short x) { return __WB_RAW{x}; }
__WB_BOTH __WB_T2 __WB_NAME(make_, 2)(__WB_T x, __WB_T y) { return {x, y}; }
__WB_BOTH __WB_T2 __WB_NAME(__halves2, 2)(__WB_T x, __WB_T y) { return {x, y}; }
__WB_BOTH __WB_T2 __WB_NAME(__float2, 2_rn)(float x) { return {x, x}; }
__WB_BOTH __WB_T2 __WB_NAME(__floats2, 2_rn)(float x, float y) { return {x, y}; }
__WB_BOTH __WB_T2 __WB_NAME(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
__WB_BOTH float2 __WB_NAME(__, 22float2)(__WB_T2 a) { return {a.x, a.y}; }
__WB_BOTH float __low2float(__WB_T2 a) { return a.x; }
__WB_BOTH float __high2float(__WB_T2 a) { return a.y; }
__WB_BOTH __WB_T __WB_NAME(__low2, )(__WB_T2 a) { return a.x; }
__WB_BOTH __WB_T __WB_NAME(__high2, )(__WB_T2 a) { return a.y; }
__WB_BOTH __WB_T2 __WB_NAME(__low2, 2)(__WB_T2 a) { return {a.x, a.x}; }
__WB_BOTH __WB_T2 __WB_NAME(__high2, 2)(__WB_T2 a) { return {a.y, a.y}; }
__WB_BOTH __WB_T2 __WB_NAME(__lows2, 2)(__WB_T2 a, __WB_T2 b) { return {a.x, b.x}; }
__WB_BOTH __WB_T2 __WB_NAME(__highs2, 2)(__WB_T2 a, __WB_T2 b) { return {a.y, b.y}; }
__WB_BOTH __WB_T2 __lowhigh2highlow(__WB_T2 a) { return {a.y, a.x}; }

#include "narrow_arithmetic.h"

#undef __WB_T
#undef __WB_T2
#undef __WB_RAW
#undef __WB_RAW2
#undef __WB_NAME
#undef __WB_TYPE
#undef __WB_MAY_FUSE
#undef __WB_HAS_FMA
#undef __WB_OWN_MEMBERS
