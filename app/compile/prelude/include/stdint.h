// Integers of fixed width.
#pragma once

#define __WB_INTEGERS(bits, T, Fast) \
    typedef signed T int##bits##_t, int_least##bits##_t; \
    typedef unsigned T uint##bits##_t, uint_least##bits##_t; \
    typedef signed Fast int_fast##bits##_t; \
    typedef unsigned Fast uint_fast##bits##_t; \
    namespace std { \
    using ::int##bits##_t, ::int_least##bits##_t, ::int_fast##bits##_t; \
    using ::uint##bits##_t, ::uint_least##bits##_t, ::uint_fast##bits##_t; \
    }
__WB_INTEGERS(8, char, char) __WB_INTEGERS(16, short, long) __WB_INTEGERS(32, int, long) __WB_INTEGERS(64, long, long)
typedef long intptr_t, intmax_t;
typedef unsigned long uintptr_t, uintmax_t;
namespace std {
using ::intmax_t, ::intptr_t, ::uintmax_t, ::uintptr_t;
}

#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT8_C(n) n
#define UINT8_C(n) n
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT16_C(n) n
#define UINT16_C(n) n
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL
#define SIZE_MAX ULONG_MAX
#define UINTPTR_MAX ULONG_MAX
#define PTRDIFF_MAX LONG_MAX
