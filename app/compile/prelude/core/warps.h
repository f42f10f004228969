// Fences, barriers, and the functions in which the lanes of a warp work together. clang itself has __syncthreads.
#pragma once

__WB_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__WB_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__WB_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

__WB_DEVICE int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__WB_DEVICE int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__WB_DEVICE int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
__WB_DEVICE void __syncwarp(unsigned mask = 0xffffffff) { __nvvm_bar_warp_sync(mask); }

__WB_DEVICE unsigned __activemask() { unsigned v; asm volatile("activemask.b32 %0;" : "=r"(v)); return v; }
__WB_DEVICE int __all_sync(unsigned mask, int predicate) { return __nvvm_vote_all_sync(mask, predicate); }
__WB_DEVICE int __any_sync(unsigned mask, int predicate) { return __nvvm_vote_any_sync(mask, predicate); }
__WB_DEVICE int __uni_sync(unsigned mask, int predicate) { return __nvvm_vote_uni_sync(mask, predicate); }
__WB_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) { return __nvvm_vote_ballot_sync(mask, predicate); }

// PTX takes the width as the bits of a lane's number that stay, beside the last lane that may be read.
#define __WB_SHUFFLES(name, mode, Lane, last) \
    __WB_DEVICE int name(unsigned mask, int var, Lane lane, int width = 32) { \
        return __nvvm_shfl_sync_##mode##_i32(mask, var, lane, (32 - width) << 8 | last); \
    } \
    __WB_DEVICE float name(unsigned mask, float var, Lane lane, int width = 32) { \
        return __nvvm_shfl_sync_##mode##_f32(mask, var, lane, (32 - width) << 8 | last); \
    } \
    __WB_DEVICE unsigned long long name(unsigned mask, unsigned long long var, Lane lane, int width = 32) { \
        const unsigned low = name(mask, (int)var, lane, width), high = name(mask, (int)(var >> 32), lane, width); \
        return (unsigned long long)high << 32 | low; \
    } \
    __WB_SHUFFLE_AS(name, Lane, unsigned, int) __WB_SHUFFLE_AS(name, Lane, double, unsigned long long) \
    __WB_SHUFFLE_AS(name, Lane, long, unsigned long long) __WB_SHUFFLE_AS(name, Lane, long long, unsigned long long) \
    __WB_SHUFFLE_AS(name, Lane, unsigned long, unsigned long long)
#define __WB_SHUFFLE_AS(name, Lane, T, Bits) \
    __WB_DEVICE T name(unsigned mask, T var, Lane lane, int width = 32) { \
        return __builtin_bit_cast(T, name(mask, __builtin_bit_cast(Bits, var), lane, width)); \
    }
__WB_SHUFFLES(__shfl_sync, idx, int, 31)
__WB_SHUFFLES(__shfl_up_sync, up, unsigned, 0)
__WB_SHUFFLES(__shfl_down_sync, down, unsigned, 31)
__WB_SHUFFLES(__shfl_xor_sync, bfly, int, 31)

#define __WB_MATCHES(T, Bits, size) \
    __WB_DEVICE unsigned __match_any_sync(unsigned mask, T value) { \
        return __nvvm_match_any_sync_##size(mask, __builtin_bit_cast(Bits, value)); \
    } \
    __WB_DEVICE unsigned __match_all_sync(unsigned mask, T value, int* pred) { \
        return __nvvm_match_all_sync_##size##p(mask, __builtin_bit_cast(Bits, value), pred); \
    }
__WB_MATCHES(int, int, i32) __WB_MATCHES(unsigned, int, i32) __WB_MATCHES(float, int, i32)
__WB_MATCHES(long, long, i64) __WB_MATCHES(unsigned long, long, i64) __WB_MATCHES(double, long, i64)
__WB_MATCHES(long long, long, i64) __WB_MATCHES(unsigned long long, long, i64)

#if __CUDA_ARCH__ >= 800
#define __WB_REDUCE(operation, type, T) \
    __WB_DEVICE T __reduce_##operation##_sync(unsigned mask, T value) { \
        T v; asm volatile("redux.sync." #operation "." #type " %0, %1, %2;" : "=r"(v) : "r"(value), "r"(mask)); return v; \
    }
__WB_REDUCE(add, s32, int) __WB_REDUCE(min, s32, int) __WB_REDUCE(max, s32, int)
__WB_REDUCE(add, u32, unsigned) __WB_REDUCE(min, u32, unsigned) __WB_REDUCE(max, u32, unsigned)
__WB_REDUCE(and, b32, unsigned) __WB_REDUCE(or, b32, unsigned) __WB_REDUCE(xor, b32, unsigned)
#endif
