// The second half of narrow_floats.h: arithmetic, comparisons, mathematics, shuffles and atomics.
#define __WB_NARROW_2(name, code, T, Bits, t) \
    __WB_BOTH T name(T a, T b) { \
        Bits v; \
        asm(code " %0, %1, %2;" : "=" #t(v) : #t(__builtin_bit_cast(Bits, a)), #t(__builtin_bit_cast(Bits, b))); \
        return __builtin_bit_cast(T, v); \
    }
#define __WB_NARROW_3(name, code, T, Bits, t) \
    __WB_DEVICE T name(T a, T b, T c) { \
        Bits v; \
        asm(code " %0, %1, %2, %3;" : "=" #t(v) \
            : #t(__builtin_bit_cast(Bits, a)), #t(__builtin_bit_cast(Bits, b)), #t(__builtin_bit_cast(Bits, c))); \
        return __builtin_bit_cast(T, v); \
    }
#define __WB_INSTRUCTIONS(M, name, suffix, code) \
    M(name##suffix, code __WB_TYPE, __WB_T, unsigned short, h) M(name##2##suffix, code __WB_TYPE "x2", __WB_T2, unsigned, r)
#define __WB_ARITHMETIC(name) \
    __WB_INSTRUCTIONS(__WB_NARROW_2, __h##name, , #name __WB_MAY_FUSE) \
    __WB_INSTRUCTIONS(__WB_NARROW_2, __h##name, _rn, #name ".rn") \
    __WB_INSTRUCTIONS(__WB_NARROW_2, __h##name, _sat, #name ".rn.sat")
__WB_ARITHMETIC(add) __WB_ARITHMETIC(sub) __WB_ARITHMETIC(mul)
#if __WB_HAS_FMA
__WB_INSTRUCTIONS(__WB_NARROW_3, __hfma, , "fma.rn")
__WB_INSTRUCTIONS(__WB_NARROW_3, __hfma, _sat, "fma.rn.sat")
__WB_INSTRUCTIONS(__WB_NARROW_3, __hfma, _relu, "fma.rn.relu")
#endif

// A float has more than twice the digits, so rounding its result again does no harm.
#define __WB_THROUGH_FLOAT_1(name, pair_name, value) \
    __WB_BOTH __WB_T name(__WB_T a) { const float x = a; return value; } \
    __WB_BOTH __WB_T2 pair_name(__WB_T2 a) { return {name(a.x), name(a.y)}; }
#define __WB_THROUGH_FLOAT_2(name, pair_name, value) \
    __WB_BOTH __WB_T name(__WB_T a, __WB_T b) { const float x = a, y = b; return value; } \
    __WB_BOTH __WB_T2 pair_name(__WB_T2 a, __WB_T2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#ifndef __WB_NO_NARROW_MATHEMATICS
#include "mathematics.h"
#define __WB_NARROW_MATH(name) __WB_THROUGH_FLOAT_1(h##name, h2##name, name##f(x))
__WB_NARROW_MATH(ceil) __WB_NARROW_MATH(floor) __WB_NARROW_MATH(rint) __WB_NARROW_MATH(trunc) __WB_NARROW_MATH(sqrt)
__WB_NARROW_MATH(rsqrt) __WB_NARROW_MATH(sin) __WB_NARROW_MATH(cos) __WB_NARROW_MATH(tanh) __WB_NARROW_MATH(exp)
__WB_NARROW_MATH(exp2) __WB_NARROW_MATH(exp10) __WB_NARROW_MATH(log) __WB_NARROW_MATH(log2) __WB_NARROW_MATH(log10)
__WB_THROUGH_FLOAT_1(hrcp, h2rcp, 1 / x)
__WB_THROUGH_FLOAT_1(__habs, __habs2, fabsf(x))
__WB_THROUGH_FLOAT_2(__hmin, __hmin2, fminf(x, y))
__WB_THROUGH_FLOAT_2(__hmax, __hmax2, fmaxf(x, y))
__WB_THROUGH_FLOAT_2(__hmin_nan, __hmin2_nan, x != x || y != y ? NAN : fminf(x, y))
__WB_THROUGH_FLOAT_2(__hmax_nan, __hmax2_nan, x != x || y != y ? NAN : fmaxf(x, y))
#endif
__WB_THROUGH_FLOAT_1(__hneg, __hneg2, -x)
__WB_THROUGH_FLOAT_2(__hdiv, __h2div, x / y)

#ifndef __WB_NO_NARROW_TESTS
// A name that ends in u also holds if either number is NaN.
#define __WB_NARROW_TEST(name, test) \
    __WB_BOTH bool __h##name(__WB_T a, __WB_T b) { const float x = a, y = b; return test; } \
    __WB_BOTH bool __hb##name##2(__WB_T2 a, __WB_T2 b) { return __h##name(a.x, b.x) & __h##name(a.y, b.y); } \
    __WB_BOTH __WB_T2 __h##name##2(__WB_T2 a, __WB_T2 b) { return {+__h##name(a.x, b.x), +__h##name(a.y, b.y)}; } \
    __WB_BOTH unsigned __h##name##2_mask(__WB_T2 a, __WB_T2 b) { \
        return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; \
    }
#define __WB_NARROW_TESTS(name, test) __WB_NARROW_TEST(name, test) __WB_NARROW_TEST(name##u, (test) | __builtin_isunordered(x, y))
__WB_NARROW_TESTS(eq, x == y) __WB_NARROW_TESTS(ne, __builtin_islessgreater(x, y)) __WB_NARROW_TESTS(lt, x < y)
__WB_NARROW_TESTS(le, x <= y) __WB_NARROW_TESTS(gt, x > y) __WB_NARROW_TESTS(ge, x >= y)
__WB_BOTH bool __hisnan(__WB_T a) { return __builtin_isnan((float)a); }
__WB_BOTH __WB_T2 __hisnan2(__WB_T2 a) { return __hneu2(a, a); }
__WB_BOTH int __hisinf(__WB_T a) { return ((float)a == INFINITY) - ((float)a == -INFINITY); }
#endif

#define __WB_OPERATOR(T, op, name) \
    __WB_BOTH T operator op(const T& a, const T& b) { return name(a, b); } \
    __WB_BOTH T& operator op##=(T& a, const T& b) { return a = name(a, b); }
// Pairs are in a relation if both of their parts are. Operators are called by name here, since for `a < b` clang weighs
// every conversion of both sides, which takes milliseconds.
#define __WB_RELATION(op) \
    __WB_BOTH bool operator op(const __WB_T& a, const __WB_T& b) { return (float)a op (float)b; } \
    __WB_BOTH bool operator op(const __WB_T2& a, const __WB_T2& b) { return operator op(a.x, b.x) & operator op(a.y, b.y); }
__WB_RELATION(==) __WB_RELATION(!=) __WB_RELATION(<) __WB_RELATION(<=) __WB_RELATION(>) __WB_RELATION(>=)
#define __WB_OPERATORS(T, two, divide, ...) \
    __WB_OPERATOR(T, +, __hadd##two) __WB_OPERATOR(T, -, __hsub##two) __WB_OPERATOR(T, *, __hmul##two) \
    __WB_OPERATOR(T, /, divide) \
    __WB_BOTH T operator+(const T& a) { return a; } \
    __WB_BOTH T operator-(const T& a) { return __hneg##two(a); } \
    __WB_BOTH T& operator++(T& a) { return operator+=(a, T(__VA_ARGS__)); } \
    __WB_BOTH T& operator--(T& a) { return operator-=(a, T(__VA_ARGS__)); } \
    __WB_BOTH T operator++(T& a, int) { const T old = a; return ++a, old; } \
    __WB_BOTH T operator--(T& a, int) { const T old = a; return --a, old; }
__WB_OPERATORS(__WB_T, , __hdiv, 1)
__WB_OPERATORS(__WB_T2, 2, __h2div, 1, 1)

#ifndef __WB_NO_WARPS
#define __WB_NARROW_SHUFFLES(name, Lane) \
    __WB_SHUFFLE_AS(name, Lane, __WB_T2, int) \
    __WB_DEVICE __WB_T name(unsigned mask, __WB_T var, Lane lane, int width = 32) { \
        return __WB_RAW{(unsigned short)name(mask, (int)__WB_BITS(var), lane, width)}; \
    }
__WB_NARROW_SHUFFLES(__shfl_sync, int) __WB_NARROW_SHUFFLES(__shfl_up_sync, unsigned)
__WB_NARROW_SHUFFLES(__shfl_down_sync, unsigned) __WB_NARROW_SHUFFLES(__shfl_xor_sync, int)
#endif

#define __WB_NARROW_ATOMIC(T, type, Bits, t) \
    __WB_DEVICE T atomicAdd(T* address, T val) { \
        Bits old; \
        asm volatile("atom.add.noftz" type " %0, [%1], %2;" \
                     : "=" #t(old) : "l"(address), #t(__builtin_bit_cast(Bits, val)) : "memory"); \
        return __builtin_bit_cast(T, old); \
    }
__WB_NARROW_ATOMIC(__WB_T, __WB_TYPE, unsigned short, h)
__WB_NARROW_ATOMIC(__WB_T2, __WB_TYPE "x2", unsigned, r)
