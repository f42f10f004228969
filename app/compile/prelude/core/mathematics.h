// The maths library. A function that is no single instruction is a call to __nv_NAME, which the CPU engine computes:
// see engine/cpu/decode/math_functions.cpp.
#pragma once

#define __WB_PURE __attribute__((host, device, const, nothrow))

// sinf(float) and sin(double). The macro P gives the parameters, and R the result, for a type.
#define __WB_C_MATH(name, R, P) \
    __WB_PURE R(float) name##f P(float) asm("__nv_" #name "f"); \
    __WB_PURE R(double) name P(double) asm("__nv_" #name);
// Also sin(float).
#define __WB_MATH(name, R, P) \
    __WB_C_MATH(name, R, P) __WB_PURE R(float) name P(float) asm("__nv_" #name "f");
#define __WB_REAL(T) T
#define __WB_INT(T) int
#define __WB_X(T) (T x)
#define __WB_XY(T) (T x, T y)
#define __WB_XYZ(T) (T x, T y, T z)
#define __WB_XYZW(T) (T x, T y, T z, T w)
#define __WB_XN(T) (T x, int n)
#define __WB_NX(T) (int n, T x)

// Integers, and a mixture of types, are computed as doubles. nvcc leaves most of these forms to the host.
namespace __wb {
template <class R, class... T> using if_numbers = typename only_if<((__is_arithmetic(T) || __is_enum(T)) && ...), R>::type;
}
#define __WB_PROMOTE_1(name, R) \
    template <class T> __host__ __wb::if_numbers<R, T> name(T x) { return name((double)x); }
#define __WB_PROMOTE_2(name, where) \
    template <class T, class U> where __wb::if_numbers<double, T, U> name(T x, U y) { return name((double)x, (double)y); }
// Otherwise clang would let device code convert the odd argument out, as in fmax(x, 0).
#define __WB_NOT_MIXED __attribute__((device, unavailable("in device code its arguments must be all float or all double")))
#define __WB_ON_HOST_2(name) \
    __WB_PROMOTE_2(name, __host__) template <class T, class U> __WB_NOT_MIXED __wb::if_numbers<double, T, U> name(T x, U y);

#define __WB_CUDA_1(name) __WB_MATH(name, __WB_REAL, __WB_X)
#define __WB_STANDARD_1(name) __WB_CUDA_1(name) __WB_PROMOTE_1(name, double)
#define __WB_STANDARD_2(name) __WB_MATH(name, __WB_REAL, __WB_XY) __WB_ON_HOST_2(name)
#define __WB_EACH_STANDARD_1(M) \
    M(acos) M(acosh) M(asin) M(asinh) M(atan) M(atanh) M(cbrt) M(cos) M(cosh) M(erf) M(erfc) M(exp) M(exp2) M(expm1) \
    M(lgamma) M(log) M(log10) M(log1p) M(log2) M(logb) M(round) M(sin) M(sinh) M(tan) M(tanh) M(tgamma)
#define __WB_EACH_STANDARD_2(M) M(atan2) M(fdim) M(fmod) M(hypot) M(nextafter) M(remainder)
__WB_EACH_STANDARD_1(__WB_STANDARD_1)
__WB_EACH_STANDARD_2(__WB_STANDARD_2)
__WB_MATH(pow, __WB_REAL, __WB_XY) __WB_PROMOTE_2(pow, __WB_BOTH)
__WB_CUDA_1(cospi) __WB_CUDA_1(cyl_bessel_i0) __WB_CUDA_1(cyl_bessel_i1) __WB_CUDA_1(erfcinv) __WB_CUDA_1(erfcx)
__WB_CUDA_1(erfinv) __WB_CUDA_1(exp10) __WB_CUDA_1(j0) __WB_CUDA_1(j1) __WB_CUDA_1(normcdf) __WB_CUDA_1(normcdfinv)
__WB_CUDA_1(rcbrt) __WB_CUDA_1(sinpi) __WB_CUDA_1(y0) __WB_CUDA_1(y1)
__WB_MATH(ilogb, __WB_INT, __WB_X)
__WB_MATH(ldexp, __WB_REAL, __WB_XN)
__WB_MATH(jn, __WB_REAL, __WB_NX) __WB_MATH(yn, __WB_REAL, __WB_NX)
__WB_C_MATH(rhypot, __WB_REAL, __WB_XY)
__WB_C_MATH(norm3d, __WB_REAL, __WB_XYZ) __WB_C_MATH(rnorm3d, __WB_REAL, __WB_XYZ)
__WB_C_MATH(norm4d, __WB_REAL, __WB_XYZW) __WB_C_MATH(rnorm4d, __WB_REAL, __WB_XYZW)

// A function with a body, in the three forms.
#define __WB_DEFINE(name, R, P, ...) \
    __WB_BOTH R(float) name##f P(float) { return __VA_ARGS__; } \
    __WB_BOTH R(float) name P(float) { return __VA_ARGS__; } \
    __WB_BOTH R(double) name P(double) { return __VA_ARGS__; }
#define __WB_INSTRUCTION_1(name, built_in) \
    __WB_DEFINE(name, __WB_REAL, __WB_X, __builtin_elementwise_##built_in(x)) __WB_PROMOTE_1(name, double)
#define __WB_INSTRUCTION_2(name, built_in) \
    __WB_DEFINE(name, __WB_REAL, __WB_XY, __builtin_elementwise_##built_in(x, y)) __WB_ON_HOST_2(name)
__WB_INSTRUCTION_1(sqrt, sqrt) __WB_INSTRUCTION_1(fabs, abs) __WB_INSTRUCTION_1(floor, floor)
__WB_INSTRUCTION_1(ceil, ceil) __WB_INSTRUCTION_1(trunc, trunc) __WB_INSTRUCTION_1(rint, rint)
__WB_INSTRUCTION_1(nearbyint, rint)
__WB_INSTRUCTION_2(fmin, minnum) __WB_INSTRUCTION_2(fmax, maxnum)
__WB_DEFINE(copysign, __WB_REAL, __WB_XY, __builtin_elementwise_copysign(x, y)) __WB_PROMOTE_2(copysign, __WB_BOTH)
__WB_DEFINE(fma, __WB_REAL, __WB_XYZ, __builtin_elementwise_fma(x, y, z))
template <class T, class U, class V> __host__ __wb::if_numbers<double, T, U, V> fma(T x, U y, V z) {
    return fma((double)x, (double)y, (double)z);
}
template <class T, class U, class V> __WB_NOT_MIXED __wb::if_numbers<double, T, U, V> fma(T x, U y, V z);

#define __WB_CLASS(name) \
    __WB_BOTH bool name(float x) { return __builtin_##name(x); } \
    __WB_BOTH bool name(double x) { return __builtin_##name(x); } \
    __WB_PROMOTE_1(name, bool)
__WB_CLASS(isnan) __WB_CLASS(isinf) __WB_CLASS(isfinite) __WB_CLASS(signbit)

__WB_PTX_1(__wb_rsqrt, "rsqrt.approx.f32", float, f, float, f)
__WB_PURE double rsqrt(double x) asm("__nv_rsqrt");
__WB_BOTH float rsqrtf(float x) { return __wb_rsqrt(x); }
__WB_BOTH float rsqrt(float x) { return __wb_rsqrt(x); }
__WB_BOTH float fdividef(float x, float y) { return x / y; }
__WB_BOTH double fdivide(double x, double y) { return x / y; }

// These saturate, as the instruction does.
#define __WB_LONG(T) long
#define __WB_LONG_LONG(T) long long
#define __WB_XL(T) (T x, long n)
__WB_PTX_1(__wb_nearest, "cvt.rni.s64.f64", long long, l, double, d)
__WB_DEFINE(llrint, __WB_LONG_LONG, __WB_X, __wb_nearest(x)) __WB_DEFINE(lrint, __WB_LONG, __WB_X, llrint(x))
__WB_DEFINE(llround, __WB_LONG_LONG, __WB_X, llrint(round(x))) __WB_DEFINE(lround, __WB_LONG, __WB_X, llround(x))
__WB_PROMOTE_1(llrint, long long) __WB_PROMOTE_1(lrint, long) __WB_PROMOTE_1(llround, long long)
__WB_PROMOTE_1(lround, long) __WB_PROMOTE_1(ilogb, int)
template <class T> __host__ __wb::if_numbers<double, T> ldexp(T x, int n) { return ldexp((double)x, n); }
__WB_DEFINE(scalbn, __WB_REAL, __WB_XN, ldexp(x, n))
__WB_DEFINE(scalbln, __WB_REAL, __WB_XL, ldexp(x, n < -9999 ? -9999 : n > 9999 ? 9999 : (int)n))
__WB_BOTH float nanf(const char*) { return __builtin_nanf(""); }
__WB_BOTH double nan(const char*) { return __builtin_nan(""); }

// Functions with a second result, and those of an array.
__WB_PURE int __wb_quotient(double x, double y) asm("__nv_quotient");
#define __WB_TWO_RESULTS(f, T) \
    __WB_BOTH void sincos##f(T x, T* sptr, T* cptr) { *sptr = sin(x), *cptr = cos(x); } \
    __WB_BOTH void sincospi##f(T x, T* sptr, T* cptr) { *sptr = sinpi(x), *cptr = cospi(x); } \
    __WB_BOTH T modf##f(T x, T* iptr) { return *iptr = trunc(x), copysign(isinf(x) ? 0 : x - trunc(x), x); } \
    __WB_BOTH T remquo##f(T x, T y, int* quo) { return *quo = __wb_quotient(x, y), remainder(x, y); } \
    __WB_BOTH T frexp##f(T x, int* nptr) { \
        const int power = x != 0 && isfinite(x) ? ilogb(x) + 1 : 0; \
        return *nptr = power, ldexp(x, -power); \
    }
__WB_TWO_RESULTS(f, float) __WB_TWO_RESULTS(, float) __WB_TWO_RESULTS(, double)
#define __WB_NORMS(f, T) \
    __WB_DEVICE T norm##f(int dim, const T* p) { \
        double length = 0; \
        for (int i = 0; i < dim; ++i) length = hypot(length, (double)p[i]); \
        return length; \
    } \
    __WB_DEVICE T rnorm##f(int dim, const T* p) { return 1 / norm##f(dim, p); }
__WB_NORMS(f, float) __WB_NORMS(, double)

namespace std {
#define __WB_IN_STD(name) using ::name, ::name##f;
__WB_EACH_STANDARD_1(__WB_IN_STD)
__WB_EACH_STANDARD_2(__WB_IN_STD)
__WB_IN_STD(ceil) __WB_IN_STD(copysign) __WB_IN_STD(fabs) __WB_IN_STD(floor) __WB_IN_STD(fma) __WB_IN_STD(fmax)
__WB_IN_STD(fmin) __WB_IN_STD(frexp) __WB_IN_STD(ilogb) __WB_IN_STD(ldexp) __WB_IN_STD(llrint) __WB_IN_STD(llround)
__WB_IN_STD(lrint) __WB_IN_STD(lround) __WB_IN_STD(modf) __WB_IN_STD(nan) __WB_IN_STD(nearbyint) __WB_IN_STD(remquo)
__WB_IN_STD(pow) __WB_IN_STD(rint) __WB_IN_STD(scalbln) __WB_IN_STD(scalbn) __WB_IN_STD(sqrt) __WB_IN_STD(trunc)
using ::isfinite, ::isinf, ::isnan, ::signbit;
}
