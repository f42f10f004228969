// Mathematical, common and geometric functions. __nv_sinf is for float, and __nv_sin for double.

#define DEVICE_1(name) \
    float __nv_##name##f(float); \
    double __nv_##name(double); \
    UNARY(float, name, float, __nv_##name##f(x)) UNARY(double, name, double, __nv_##name(x))
#define DEVICE_2(name) \
    float __nv_##name##f(float, float); \
    double __nv_##name(double, double); \
    BINARY(float, name, float, float, __nv_##name##f(x, y)) BINARY(double, name, double, double, __nv_##name(x, y))

DEVICE_1(acos) DEVICE_1(acosh) DEVICE_1(asin) DEVICE_1(asinh) DEVICE_1(atan) DEVICE_1(atanh) DEVICE_1(cbrt)
DEVICE_1(cos) DEVICE_1(cosh) DEVICE_1(cospi) DEVICE_1(erf) DEVICE_1(erfc) DEVICE_1(exp) DEVICE_1(exp2)
DEVICE_1(exp10) DEVICE_1(expm1) DEVICE_1(lgamma) DEVICE_1(log) DEVICE_1(log2)
DEVICE_1(log10) DEVICE_1(log1p) DEVICE_1(logb) DEVICE_1(round) DEVICE_1(rsqrt) DEVICE_1(sin)
DEVICE_1(sinh) DEVICE_1(sinpi) DEVICE_1(tan) DEVICE_1(tanh) DEVICE_1(tgamma)
DEVICE_2(atan2) DEVICE_2(fdim) DEVICE_2(fmod) DEVICE_2(hypot)
DEVICE_2(nextafter) DEVICE_2(pow) DEVICE_2(remainder)

float __nv_ldexpf(float, int);
double __nv_ldexp(double, int);
int __nv_ilogbf(float), __nv_ilogb(double);
#define DEVICE_float(name) __nv_##name##f
#define DEVICE_double(name) __nv_##name

#define STEPS(N, T) \
    BUILT_IN T##N mix(T##N x, T##N y, T a) { return mix(x, y, (T##N)a); } \
    BUILT_IN T##N step(T edge, T##N x) { return step((T##N)edge, x); } \
    BUILT_IN T##N smoothstep(T low, T high, T##N x) { return smoothstep((T##N)low, (T##N)high, x); }

#define REAL_FUNCTIONS(T, S, U, BITS) \
    UNARY(T, ceil, T, __builtin_elementwise_ceil(x)) \
    UNARY(T, fabs, T, __builtin_elementwise_abs(x)) \
    UNARY(T, floor, T, __builtin_elementwise_floor(x)) \
    UNARY(T, rint, T, __builtin_elementwise_rint(x)) \
    UNARY(T, trunc, T, __builtin_elementwise_trunc(x)) \
    BINARY(T, copysign, T, T, __builtin_elementwise_copysign(x, y)) \
    BINARY(T, fmax, T, T, __builtin_elementwise_maxnum(x, y)) \
    BINARY(T, fmin, T, T, __builtin_elementwise_minnum(x, y)) \
    UNARY(T, sqrt, T, __builtin_elementwise_sqrt(x)) \
    TERNARY(T, fma, __builtin_elementwise_fma(x, y, z)) \
    TERNARY(T, mad, fma(x, y, z)) \
    UNARY(T, acospi, T, acos(x) / (T)M_PI) \
    UNARY(T, asinpi, T, asin(x) / (T)M_PI) \
    UNARY(T, atanpi, T, atan(x) / (T)M_PI) \
    BINARY(T, atan2pi, T, T, atan2(x, y) / (T)M_PI) \
    UNARY(T, tanpi, T, sinpi(x) / cospi(x)) \
    BINARY(T, maxmag, T, T, fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y)) \
    BINARY(T, minmag, T, T, fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y)) \
    BINARY(T, powr, T, T, x < 0 ? (T)NAN : pow(x, y)) \
    BINARY(T, pown, T, int, pow(x, (T)y)) \
    BINARY(T, rootn, T, int, y == 0 || (x < 0 && y % 2 == 0) ? (T)NAN \
                                                             : copysign((T)pow((double)fabs(x), 1.0 / y), y % 2 ? x : 1)) \
    BINARY(T, ldexp, T, int, DEVICE_##T(ldexp)(x, y)) \
    UNARY(int, ilogb, T, x != x ? FP_ILOGBNAN : DEVICE_##T(ilogb)(x)) \
    UNARY(T, nan, U, (T)NAN) \
    BINARY(T, min, T, T, fmin(x, y)) \
    BINARY(T, max, T, T, fmax(x, y)) \
    TERNARY(T, clamp, fmin(fmax(x, y), z)) \
    UNARY(T, degrees, T, x * (T)(180 / M_PI)) \
    UNARY(T, radians, T, x * (T)(M_PI / 180)) \
    UNARY(T, sign, T, x > 0 ? 1 : x < 0 ? -1 : x == x ? x : 0) \
    TERNARY(T, mix, x + (y - x) * z) \
    BINARY(T, step, T, T, y < x ? 0 : 1) \
    static BUILT_IN T smooth(T t) { return t * t * (3 - 2 * t); } \
    TERNARY(T, smoothstep, smooth(clamp((z - x) / (y - x), (T)0, (T)1))) \
    EACH_VECTOR(SCALAR_LAST, fmin, T, T) \
    EACH_VECTOR(SCALAR_LAST, fmax, T, T) \
    EACH_VECTOR(SCALAR_LAST, min, T, T) \
    EACH_VECTOR(SCALAR_LAST, max, T, T) \
    EACH_VECTOR(SCALAR_LAST, ldexp, T, int) \
    EACH_VECTOR(SCALAR_BOUNDS, T) \
    EACH_VECTOR(STEPS, T)
EACH_REAL(REAL_FUNCTIONS)

// Functions with a second result, which they store through a pointer.
#define SPLIT_EXPONENT(N, L, H, T) \
    static BUILT_IN T##N mantissa(T##N x) { return (T##N)(mantissa(x.L), mantissa(x.H)); } \
    static BUILT_IN int##N exponent(T##N x) { return (int##N)(exponent(x.L), exponent(x.H)); } \
    static BUILT_IN int##N quotient(T##N x, T##N y) { return (int##N)(quotient(x.L, y.L), quotient(x.H, y.H)); }
#define TWO_RESULTS(N, T, SPACE) \
    BUILT_IN T##N sincos(T##N x, SPACE T##N* cosine) { return *cosine = cos(x), sin(x); } \
    BUILT_IN T##N modf(T##N x, SPACE T##N* whole) { \
        return *whole = trunc(x), copysign(x == trunc(x) ? (T##N)0 : x - trunc(x), x); \
    } \
    BUILT_IN T##N fract(T##N x, SPACE T##N* whole) { \
        const T##N part = x == floor(x) ? (T##N)0 : x - floor(x); \
        return *whole = floor(x), part >= (T##N)1 ? (T##N)nextafter((T)1, (T)0) : part; \
    } \
    BUILT_IN T##N frexp(T##N x, SPACE int##N* power) { return *power = exponent(x), mantissa(x); } \
    BUILT_IN T##N remquo(T##N x, T##N y, SPACE int##N* times) { return *times = quotient(x, y), remainder(x, y); }
#define POINTER_FUNCTIONS(T, S, U, BITS) \
    static BUILT_IN int exponent(T x) { return x != 0 && __builtin_isfinite(x) ? ilogb(x) + 1 : 0; } \
    static BUILT_IN T mantissa(T x) { return ldexp(x, -exponent(x)); } \
    static BUILT_IN int quotient(T x, T y) { \
        const int low_bits = (int)fmod(rint((fmod(fabs(x), 128 * fabs(y)) - remainder(fabs(x), y)) / fabs(y)), (T)128); \
        return (x < 0) != (y < 0) ? -low_bits : low_bits; \
    } \
    EACH_SPLIT(SPLIT_EXPONENT, T) \
    EACH_WIDTH(TWO_RESULTS, T, __private) EACH_WIDTH(TWO_RESULTS, T, __local) EACH_WIDTH(TWO_RESULTS, T, __global)
EACH_REAL(POINTER_FUNCTIONS)

// These may be less exact than the plain functions, and need not be.
#define QUICK_1(name) UNARY(float, native_##name, float, name(x)) UNARY(float, half_##name, float, name(x))
#define QUICK_2(name, value) \
    BINARY(float, native_##name, float, float, value) BINARY(float, half_##name, float, float, value)
static BUILT_IN float recip(float x) { return 1 / x; }
QUICK_1(cos) QUICK_1(exp) QUICK_1(exp2) QUICK_1(exp10) QUICK_1(log) QUICK_1(log2) QUICK_1(log10) QUICK_1(recip)
QUICK_1(rsqrt) QUICK_1(sin) QUICK_1(sqrt) QUICK_1(tan) QUICK_2(divide, x / y) QUICK_2(powr, powr(x, y))

// hypot neither overflows nor underflows on the way, which length must not either.
#define GEOMETRY(N, T, product, size) \
    BUILT_IN T dot(T##N a, T##N b) { return product; } \
    BUILT_IN T length(T##N a) { return size; } \
    BUILT_IN T distance(T##N a, T##N b) { return length(a - b); } \
    BUILT_IN T##N normalize(T##N a) { return length(a) == 0 ? a : a / length(a); } \
    BUILT_IN T fast_length(T##N a) { return sqrt(dot(a, a)); } \
    BUILT_IN T fast_distance(T##N a, T##N b) { return fast_length(a - b); } \
    BUILT_IN T##N fast_normalize(T##N a) { return dot(a, a) == 0 ? a : a * rsqrt(dot(a, a)); }
#define GEOMETRIC_FUNCTIONS(T, S, U, BITS) \
    GEOMETRY(, T, a * b, fabs(a)) \
    GEOMETRY(2, T, a.x * b.x + a.y * b.y, hypot(a.x, a.y)) \
    GEOMETRY(3, T, dot(a.xy, b.xy) + a.z * b.z, hypot(length(a.xy), a.z)) \
    GEOMETRY(4, T, dot(a.xyz, b.xyz) + a.w * b.w, hypot(length(a.xy), length(a.zw))) \
    BUILT_IN T##3 cross(T##3 a, T##3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; } \
    BUILT_IN T##4 cross(T##4 a, T##4 b) { return (T##4)(cross(a.xyz, b.xyz), 0); }
EACH_REAL(GEOMETRIC_FUNCTIONS)
