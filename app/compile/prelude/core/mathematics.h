// The maths library. A function that is no single instruction is a call to __nv_NAME, which the CPU engine computes:
// see engine/cpu/decode/math_functions.cpp. include/cmath has the names in std.
#define __WB_PURE __attribute__((host, device, const, nothrow))
#define __WB_WRITES __attribute__((host, device, nothrow))

// sinf(float) and sin(double). The macro P gives the parameters, and R the result, for a type.
#define __WB_C_MATH(name, R, P, attributes) \
    attributes R(float) name##f P(float) asm("__nv_" #name "f"); \
    attributes R(double) name P(double) asm("__nv_" #name);
// Also sin(float).
#define __WB_MATH(name, R, P, attributes) \
    __WB_C_MATH(name, R, P, attributes) attributes R(float) name P(float) asm("__nv_" #name "f");
#define __WB_REAL(T) T
#define __WB_NOTHING(T) void
#define __WB_INT(T) int
#define __WB_X(T) (T x)
#define __WB_XY(T) (T x, T y)
#define __WB_XYZ(T) (T x, T y, T z)
#define __WB_XYZW(T) (T x, T y, T z, T w)
#define __WB_XN(T) (T x, int n)
#define __WB_NX(T) (int n, T x)

// Integers, and a mixture of types, are computed as doubles.
namespace __wb {
template <class R, class... T> using if_numbers = typename only_if<((__is_arithmetic(T) || __is_enum(T)) && ...), R>::type;
}
#define __WB_PROMOTE_1(name, R) \
    template <class T> __WB_BOTH __wb::if_numbers<R, T> name(T x) { return name((double)x); }
#define __WB_PROMOTE_2(name) \
    template <class T, class U> __WB_BOTH __wb::if_numbers<double, T, U> name(T x, U y) { return name((double)x, (double)y); }

#define __WB_CUDA_1(name) __WB_MATH(name, __WB_REAL, __WB_X, __WB_PURE)
#define __WB_STANDARD_1(name) __WB_CUDA_1(name) __WB_PROMOTE_1(name, double)
#define __WB_STANDARD_2(name) __WB_MATH(name, __WB_REAL, __WB_XY, __WB_PURE) __WB_PROMOTE_2(name)
#define __WB_EACH_STANDARD_1(M) \
    M(acos) M(acosh) M(asin) M(asinh) M(atan) M(atanh) M(cbrt) M(cos) M(cosh) M(erf) M(erfc) M(exp) M(exp2) M(expm1) \
    M(lgamma) M(log) M(log10) M(log1p) M(log2) M(logb) M(round) M(sin) M(sinh) M(tan) M(tanh) M(tgamma)
#define __WB_EACH_STANDARD_2(M) M(atan2) M(fdim) M(fmod) M(hypot) M(nextafter) M(pow) M(remainder)
__WB_EACH_STANDARD_1(__WB_STANDARD_1)
__WB_EACH_STANDARD_2(__WB_STANDARD_2)
__WB_CUDA_1(cospi) __WB_CUDA_1(cyl_bessel_i0) __WB_CUDA_1(cyl_bessel_i1) __WB_CUDA_1(erfcinv) __WB_CUDA_1(erfcx)
__WB_CUDA_1(erfinv) __WB_CUDA_1(exp10) __WB_CUDA_1(j0) __WB_CUDA_1(j1) __WB_CUDA_1(normcdf) __WB_CUDA_1(normcdfinv)
__WB_CUDA_1(rcbrt) __WB_CUDA_1(rsqrt) __WB_CUDA_1(sinpi) __WB_CUDA_1(y0) __WB_CUDA_1(y1)
__WB_MATH(ilogb, __WB_INT, __WB_X, __WB_PURE)
__WB_MATH(ldexp, __WB_REAL, __WB_XN, __WB_PURE) __WB_MATH(scalbn, __WB_REAL, __WB_XN, __WB_PURE)
__WB_MATH(jn, __WB_REAL, __WB_NX, __WB_PURE) __WB_MATH(yn, __WB_REAL, __WB_NX, __WB_PURE)
__WB_C_MATH(rhypot, __WB_REAL, __WB_XY, __WB_PURE)
__WB_C_MATH(norm3d, __WB_REAL, __WB_XYZ, __WB_PURE) __WB_C_MATH(rnorm3d, __WB_REAL, __WB_XYZ, __WB_PURE)
__WB_C_MATH(norm4d, __WB_REAL, __WB_XYZW, __WB_PURE) __WB_C_MATH(rnorm4d, __WB_REAL, __WB_XYZW, __WB_PURE)

// A function with a body, in the three forms.
#define __WB_DEFINE(name, R, P, ...) \
    __WB_BOTH R(float) name##f P(float) { return __VA_ARGS__; } \
    __WB_BOTH R(float) name P(float) { return __VA_ARGS__; } \
    __WB_BOTH R(double) name P(double) { return __VA_ARGS__; }
#define __WB_INSTRUCTION_1(name, built_in) \
    __WB_DEFINE(name, __WB_REAL, __WB_X, __builtin_elementwise_##built_in(x)) __WB_PROMOTE_1(name, double)
#define __WB_INSTRUCTION_2(name, built_in) \
    __WB_DEFINE(name, __WB_REAL, __WB_XY, __builtin_elementwise_##built_in(x, y)) __WB_PROMOTE_2(name)
__WB_INSTRUCTION_1(sqrt, sqrt) __WB_INSTRUCTION_1(fabs, abs) __WB_INSTRUCTION_1(floor, floor)
__WB_INSTRUCTION_1(ceil, ceil) __WB_INSTRUCTION_1(trunc, trunc) __WB_INSTRUCTION_1(rint, rint)
__WB_INSTRUCTION_1(nearbyint, rint)
__WB_INSTRUCTION_2(fmin, minnum) __WB_INSTRUCTION_2(fmax, maxnum) __WB_INSTRUCTION_2(copysign, copysign)
__WB_DEFINE(fma, __WB_REAL, __WB_XYZ, __builtin_elementwise_fma(x, y, z))
template <class T, class U, class V> __WB_BOTH __wb::if_numbers<double, T, U, V> fma(T x, U y, V z) {
    return fma((double)x, (double)y, (double)z);
}

#define __WB_CLASS(name) \
    __WB_BOTH bool name(float x) { return __builtin_##name(x); } \
    __WB_BOTH bool name(double x) { return __builtin_##name(x); } \
    __WB_PROMOTE_1(name, bool)
__WB_CLASS(isnan) __WB_CLASS(isinf) __WB_CLASS(isfinite) __WB_CLASS(signbit)

#define __WB_EXTREMES(R, A, B) \
    __WB_BOTH R min(A a, B b) { return __builtin_elementwise_min((R)a, (R)b); } \
    __WB_BOTH R max(A a, B b) { return __builtin_elementwise_max((R)a, (R)b); }
#define __WB_INTEGER_EXTREMES(T) \
    __WB_EXTREMES(T, T, T) __WB_EXTREMES(unsigned T, unsigned T, unsigned T) \
    __WB_EXTREMES(unsigned T, T, unsigned T) __WB_EXTREMES(unsigned T, unsigned T, T) \
    __WB_BOTH T abs(T a) { return __builtin_elementwise_abs(a); }
#define __WB_REAL_EXTREMES(R, A, B) \
    __WB_BOTH R min(A a, B b) { return fmin((R)a, (R)b); } \
    __WB_BOTH R max(A a, B b) { return fmax((R)a, (R)b); }
__WB_INTEGER_EXTREMES(int) __WB_INTEGER_EXTREMES(long) __WB_INTEGER_EXTREMES(long long)
__WB_REAL_EXTREMES(float, float, float) __WB_REAL_EXTREMES(double, double, double)
__WB_REAL_EXTREMES(double, float, double) __WB_REAL_EXTREMES(double, double, float)
__WB_BOTH float abs(float x) { return fabs(x); }
__WB_BOTH double abs(double x) { return fabs(x); }
