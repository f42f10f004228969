// Loads and stores with cache hints, and address spaces.
#pragma once
#include "vectors.h"

#define __WB_SPACE(Name, name, space) \
    __WB_DEVICE unsigned __is##Name(const void* pointer) { return __nvvm_isspacep_##space(pointer); } \
    __WB_PTX_1(__cvta_generic_to_##name, "cvta.to." #space ".u64", size_t, l, const void*, l) \
    __WB_PTX_1(__cvta_##name##_to_generic, "cvta." #space ".u64", void*, l, size_t, l)
__WB_SPACE(Global, global, global) __WB_SPACE(Shared, shared, shared)
__WB_SPACE(Constant, constant, const) __WB_SPACE(Local, local, local)

// The hinted accesses take numbers, and vectors that one instruction can move.
namespace __wb {
template <class T> constexpr bool is_one_access = __is_arithmetic(T) && !__is_same(T, bool);
#define __WB_ONE_ACCESS(T) template <> inline constexpr bool is_one_access<T> = true;
#define __WB_TWO_AND_FOUR(name) __WB_ONE_ACCESS(name##2) __WB_ONE_ACCESS(name##4)
__WB_TWO_AND_FOUR(char) __WB_TWO_AND_FOUR(uchar) __WB_TWO_AND_FOUR(short) __WB_TWO_AND_FOUR(ushort)
__WB_TWO_AND_FOUR(int) __WB_TWO_AND_FOUR(uint) __WB_TWO_AND_FOUR(float)
__WB_ONE_ACCESS(longlong2) __WB_ONE_ACCESS(ulonglong2) __WB_ONE_ACCESS(double2)
template <class T> using one_access = typename only_if<is_one_access<T>, T>::type;
}

#define __WB_HINTED_LOAD(name, code) \
    template <class T> __WB_DEVICE __wb::one_access<T> name(const T* address) { \
        if constexpr (sizeof(T) == 16) { \
            ulonglong2 v; asm volatile(code ".v2.u64 {%0, %1}, [%2];" : "=l"(v.x), "=l"(v.y) : "l"(address) : "memory"); \
            return __builtin_bit_cast(T, v); \
        } else { \
            unsigned long v; asm volatile(code ".u%2 %0, [%1];" : "=l"(v) : "l"(address), "n"(8 * sizeof(T)) : "memory"); \
            return __builtin_bit_cast(T, (unsigned _BitInt(8 * sizeof(T)))v); \
        } \
    }
#define __WB_HINTED_STORE(name, code) \
    template <class T> __WB_DEVICE void name(T* address, __wb::one_access<T> value) { \
        if constexpr (sizeof(T) == 16) { \
            const ulonglong2 v = __builtin_bit_cast(ulonglong2, value); \
            asm volatile(code ".v2.u64 [%0], {%1, %2};" : : "l"(address), "l"(v.x), "l"(v.y) : "memory"); \
        } else { \
            const unsigned long v = __builtin_bit_cast(unsigned _BitInt(8 * sizeof(T)), value); \
            asm volatile(code ".u%2 [%0], %1;" : : "l"(address), "l"(v), "n"(8 * sizeof(T)) : "memory"); \
        } \
    }
template <class T> __WB_DEVICE __wb::one_access<T> __ldg(const T* address) { return *address; }
__WB_HINTED_LOAD(__ldca, "ld.global.ca") __WB_HINTED_LOAD(__ldcg, "ld.global.cg")
__WB_HINTED_LOAD(__ldcs, "ld.global.cs") __WB_HINTED_LOAD(__ldlu, "ld.global.lu")
__WB_HINTED_LOAD(__ldcv, "ld.global.cv")
__WB_HINTED_STORE(__stwb, "st.global.wb") __WB_HINTED_STORE(__stcg, "st.global.cg")
__WB_HINTED_STORE(__stcs, "st.global.cs") __WB_HINTED_STORE(__stwt, "st.global.wt")
