// min, max and abs. Where a signed and an unsigned integer meet, both count as unsigned.
#pragma once

#define __WB_EXTREMES(R, A, B) \
    __WB_BOTH R min(A a, B b) { return __builtin_elementwise_min((R)a, (R)b); } \
    __WB_BOTH R max(A a, B b) { return __builtin_elementwise_max((R)a, (R)b); }
#define __WB_INTEGER_EXTREMES(T) \
    __WB_EXTREMES(T, T, T) __WB_EXTREMES(unsigned T, unsigned T, unsigned T) \
    __WB_EXTREMES(unsigned T, T, unsigned T) __WB_EXTREMES(unsigned T, unsigned T, T) \
    __WB_ABS(T)
// As a template it gives way to a program's own abs, which nvcc allows.
#define __WB_ABS(T) template <class = void> __WB_BOTH T abs(T a) { return __builtin_elementwise_abs(a); }
#define __WB_REAL_EXTREMES(R, A, B) \
    __WB_BOTH R min(A a, B b) { return __builtin_elementwise_minnum((R)a, (R)b); } \
    __WB_BOTH R max(A a, B b) { return __builtin_elementwise_maxnum((R)a, (R)b); }
__WB_INTEGER_EXTREMES(int) __WB_INTEGER_EXTREMES(long) __WB_INTEGER_EXTREMES(long long)
__WB_REAL_EXTREMES(float, float, float) __WB_REAL_EXTREMES(double, double, double)
__WB_REAL_EXTREMES(double, float, double) __WB_REAL_EXTREMES(double, double, float)
__WB_ABS(float) __WB_ABS(double)
__WB_BOTH long labs(long a) { return abs(a); }
__WB_BOTH long long llabs(long long a) { return abs(a); }
#define __WB_NAMED_EXTREMES(prefix, T) \
    __WB_BOTH T prefix##min(T a, T b) { return min(a, b); } \
    __WB_BOTH T prefix##max(T a, T b) { return max(a, b); }
__WB_NAMED_EXTREMES(u, unsigned) __WB_NAMED_EXTREMES(ll, long long) __WB_NAMED_EXTREMES(ull, unsigned long long)

namespace std {
using ::abs, ::labs, ::llabs;
}
