// Atomic functions. Each also has a _block and a _system form. None of them orders other accesses.
#pragma once

#define __WB_SCOPED_ATOMIC(name, code, T, t) \
    __WB_DEVICE T name(T* address, T val) { \
        T old; asm volatile(code " %0, [%1], %2;" : "=" #t(old) : "l"(address), #t(val) : "memory"); return old; \
    }
#define __WB_SCOPES(name, code, T, t) \
    __WB_SCOPED_ATOMIC(name##_block, "atom.cta." code, T, t) __WB_SCOPED_ATOMIC(name##_system, "atom.sys." code, T, t)
#define __WB_PTX_ATOMIC(name, code, T, t) __WB_SCOPED_ATOMIC(name, "atom." code, T, t) __WB_SCOPES(name, code, T, t)
// The optimiser knows what a built-in touches, and has to assume the worst of PTX.
#define __WB_ATOMIC(name, built_in, code, T, t) \
    __WB_DEVICE T name(T* address, T val) { return __atomic_##built_in(address, val, __ATOMIC_RELAXED); } \
    __WB_SCOPES(name, code, T, t)
#define __WB_INTEGER_ATOMICS(name, built_in, for_int, for_unsigned, for_wide) \
    __WB_ATOMIC(name, built_in, for_int, int, r) \
    __WB_ATOMIC(name, built_in, for_unsigned, unsigned int, r) \
    __WB_ATOMIC(name, built_in, for_wide, unsigned long long, l)

__WB_INTEGER_ATOMICS(atomicAdd, fetch_add, "add.s32", "add.u32", "add.u64")
__WB_ATOMIC(atomicAdd, fetch_add, "add.f32", float, f)
__WB_ATOMIC(atomicAdd, fetch_add, "add.f64", double, d)
__WB_INTEGER_ATOMICS(atomicExch, exchange_n, "exch.b32", "exch.b32", "exch.b64")
__WB_PTX_ATOMIC(atomicExch, "exch.b32", float, f)
__WB_INTEGER_ATOMICS(atomicMin, fetch_min, "min.s32", "min.u32", "min.u64")
__WB_ATOMIC(atomicMin, fetch_min, "min.s64", long long, l)
__WB_INTEGER_ATOMICS(atomicMax, fetch_max, "max.s32", "max.u32", "max.u64")
__WB_ATOMIC(atomicMax, fetch_max, "max.s64", long long, l)
__WB_INTEGER_ATOMICS(atomicAnd, fetch_and, "and.b32", "and.b32", "and.b64")
__WB_ATOMIC(atomicAnd, fetch_and, "and.b64", long long, l)
__WB_INTEGER_ATOMICS(atomicOr, fetch_or, "or.b32", "or.b32", "or.b64")
__WB_ATOMIC(atomicOr, fetch_or, "or.b64", long long, l)
__WB_INTEGER_ATOMICS(atomicXor, fetch_xor, "xor.b32", "xor.b32", "xor.b64")
__WB_ATOMIC(atomicXor, fetch_xor, "xor.b64", long long, l)
__WB_PTX_ATOMIC(atomicInc, "inc.u32", unsigned int, r)
__WB_PTX_ATOMIC(atomicDec, "dec.u32", unsigned int, r)

#define __WB_SWAP(name, code, T, t) \
    __WB_DEVICE T name(T* address, T compare, T val) { \
        T old; \
        asm volatile(code " %0, [%1], %2, %3;" : "=" #t(old) : "l"(address), #t(compare), #t(val) : "memory"); \
        return old; \
    }
#define __WB_SUBTRACT_AND_SWAP(suffix, scope) \
    __WB_DEVICE int atomicSub##suffix(int* address, int val) { return atomicAdd##suffix(address, (int)-(unsigned)val); } \
    __WB_DEVICE unsigned int atomicSub##suffix(unsigned int* address, unsigned int val) { \
        return atomicAdd##suffix(address, -val); \
    } \
    __WB_SWAP(atomicCAS##suffix, "atom" scope ".cas.b32", int, r) \
    __WB_SWAP(atomicCAS##suffix, "atom" scope ".cas.b32", unsigned int, r) \
    __WB_SWAP(atomicCAS##suffix, "atom" scope ".cas.b64", unsigned long long, l)
__WB_SUBTRACT_AND_SWAP(, "")
__WB_SUBTRACT_AND_SWAP(_block, ".cta")
__WB_SUBTRACT_AND_SWAP(_system, ".sys")
__WB_SWAP(atomicCAS, "atom.cas.b16", unsigned short, h)

#if __CUDA_ARCH__ >= 900
#include "memory.h"
#define __WB_VECTOR_ATOMICS(name, scope) \
    __WB_DEVICE float2 name(float2* address, float2 val) { \
        float2 old; \
        asm volatile("atom" scope ".global.add.v2.f32 {%0, %1}, [%2], {%3, %4};" \
                     : "=f"(old.x), "=f"(old.y) : "l"(__cvta_generic_to_global(address)), "f"(val.x), "f"(val.y) : "memory"); \
        return old; \
    } \
    __WB_DEVICE float4 name(float4* address, float4 val) { \
        float4 old; \
        asm volatile("atom" scope ".global.add.v4.f32 {%0, %1, %2, %3}, [%4], {%5, %6, %7, %8};" \
                     : "=f"(old.x), "=f"(old.y), "=f"(old.z), "=f"(old.w) \
                     : "l"(__cvta_generic_to_global(address)), "f"(val.x), "f"(val.y), "f"(val.z), "f"(val.w) : "memory"); \
        return old; \
    }
__WB_VECTOR_ATOMICS(atomicAdd, "")
__WB_VECTOR_ATOMICS(atomicAdd_block, ".cta")
__WB_VECTOR_ATOMICS(atomicAdd_system, ".sys")
#endif
