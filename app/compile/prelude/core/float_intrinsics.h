// Floating-point intrinsics: the fast functions, those with a rounding mode, and the conversions.
#pragma once
#include "mathematics.h"

#define __WB_ROUNDED(mode, ptx, letter, fma, type, T, t) \
    __WB_PTX_2(__##letter##add_##mode, "add." ptx type, T, t, T, t) \
    __WB_PTX_2(__##letter##sub_##mode, "sub." ptx type, T, t, T, t) \
    __WB_PTX_2(__##letter##mul_##mode, "mul." ptx type, T, t, T, t) \
    __WB_PTX_2(__##letter##div_##mode, "div." ptx type, T, t, T, t) \
    __WB_PTX_1(__##letter##rcp_##mode, "rcp." ptx type, T, t, T, t) \
    __WB_PTX_1(__##letter##sqrt_##mode, "sqrt." ptx type, T, t, T, t) \
    __WB_PTX_3(__##fma##_##mode, "fma." ptx type, T, t, T, t)
__WB_EACH_ROUNDING(__WB_ROUNDED, f, fmaf, ".f32", float, f)
__WB_EACH_ROUNDING(__WB_ROUNDED, d, fma, ".f64", double, d)

#define __WB_TO_AND_FROM(mode, ptx, Real, real_type, r, name, Integer, integer_type, letter) \
    __WB_PTX_1(__##Real##2##name##_##mode, "cvt." ptx "i" integer_type real_type, Integer, letter, Real, r) \
    __WB_PTX_1(__##name##2##Real##_##mode, "cvt." ptx real_type integer_type, Real, r, Integer, letter)
#define __WB_CONVERSIONS(mode, ptx, ...) \
    __WB_TO_AND_FROM(mode, ptx, float, ".f32", f, int, int, ".s32", r) \
    __WB_TO_AND_FROM(mode, ptx, float, ".f32", f, uint, unsigned, ".u32", r) \
    __WB_TO_AND_FROM(mode, ptx, float, ".f32", f, ll, long long, ".s64", l) \
    __WB_TO_AND_FROM(mode, ptx, float, ".f32", f, ull, unsigned long long, ".u64", l) \
    __WB_TO_AND_FROM(mode, ptx, double, ".f64", d, ll, long long, ".s64", l) \
    __WB_TO_AND_FROM(mode, ptx, double, ".f64", d, ull, unsigned long long, ".u64", l) \
    __WB_PTX_1(__double2int_##mode, "cvt." ptx "i.s32.f64", int, r, double, d) \
    __WB_PTX_1(__double2uint_##mode, "cvt." ptx "i.u32.f64", unsigned, r, double, d) \
    __WB_PTX_1(__double2float_##mode, "cvt." ptx ".f32.f64", float, f, double, d) \
    __WB_PTX_3(__fmaf_ieee_##mode, "fma." ptx ".f32", float, f, float, f)
__WB_EACH_ROUNDING(__WB_CONVERSIONS)
__WB_DEVICE double __int2double_rn(int x) { return x; }
__WB_DEVICE double __uint2double_rn(unsigned x) { return x; }

#define __WB_SAME_BITS(name, To, From) __WB_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
__WB_SAME_BITS(__float_as_int, int, float) __WB_SAME_BITS(__int_as_float, float, int)
__WB_SAME_BITS(__float_as_uint, unsigned, float) __WB_SAME_BITS(__uint_as_float, float, unsigned)
__WB_SAME_BITS(__double_as_longlong, long long, double) __WB_SAME_BITS(__longlong_as_double, double, long long)
__WB_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__WB_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__WB_DEVICE double __hiloint2double(int hi, int lo) { return __longlong_as_double((long long)hi << 32 | (unsigned)lo); }

__WB_PTX_1(__saturatef, "cvt.sat.f32.f32", float, f, float, f)
__WB_PTX_2(__fdividef, "div.approx.f32", float, f, float, f)
__WB_PTX_1(__sinf, "sin.approx.f32", float, f, float, f)
__WB_PTX_1(__cosf, "cos.approx.f32", float, f, float, f)
__WB_PTX_1(__tanhf, "tanh.approx.f32", float, f, float, f)
__WB_PTX_1(__log2f, "lg2.approx.f32", float, f, float, f)
__WB_PTX_1(__wb_exp2, "ex2.approx.f32", float, f, float, f)
__WB_DEVICE float __frsqrt_rn(float x) { return rsqrt((double)x); }
__WB_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
__WB_DEVICE void __sincosf(float x, float* sptr, float* cptr) { *sptr = __sinf(x), *cptr = __cosf(x); }
__WB_DEVICE float __expf(float x) { return __wb_exp2(x * (float)M_LOG2E); }
__WB_DEVICE float __exp10f(float x) { return __wb_exp2(x * (float)(M_LN10 / M_LN2)); }
__WB_DEVICE float __logf(float x) { return __log2f(x) * (float)M_LN2; }
__WB_DEVICE float __log10f(float x) { return __log2f(x) * (float)(M_LN2 / M_LN10); }
__WB_DEVICE float __powf(float x, float y) { return __wb_exp2(y * __log2f(x)); }

#define __WB_CLASSES(f, T) \
    __WB_DEVICE int __isnan##f(T x) { return isnan(x); } \
    __WB_DEVICE int __isinf##f(T x) { return isinf(x); } \
    __WB_DEVICE int __finite##f(T x) { return isfinite(x); } \
    __WB_DEVICE int __signbit##f(T x) { return signbit(x); }
__WB_CLASSES(f, float) __WB_CLASSES(, double)
