// Integer intrinsics: bits, wide products, averages and dot products.
#pragma once
#include "vectors.h"

__WB_DEVICE int __popc(unsigned x) { return __builtin_popcountg(x); }
__WB_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountg(x); }
__WB_DEVICE int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
__WB_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
__WB_DEVICE int __ffs(int x) { return 32 - __clz(x & -(unsigned)x); }
__WB_DEVICE int __ffsll(long long x) { return 64 - __clzll(x & -(unsigned long long)x); }
__WB_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__WB_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
__WB_PTX_3(__fns, "fns.b32", unsigned, r, unsigned, r)
__WB_PTX_3(__wb_permute, "prmt.b32", unsigned, r, unsigned, r)
// The instruction gives the fourth bit of each selector a meaning that the function does not have.
__WB_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned s) { return __wb_permute(x, y, s & 0x7777); }
__WB_PTX_3(__funnelshift_l, "shf.l.wrap.b32", unsigned, r, unsigned, r)
__WB_PTX_3(__funnelshift_lc, "shf.l.clamp.b32", unsigned, r, unsigned, r)
__WB_PTX_3(__funnelshift_r, "shf.r.wrap.b32", unsigned, r, unsigned, r)
__WB_PTX_3(__funnelshift_rc, "shf.r.clamp.b32", unsigned, r, unsigned, r)

__WB_PTX_2(__mulhi, "mul.hi.s32", int, r, int, r)
__WB_PTX_2(__umulhi, "mul.hi.u32", unsigned, r, unsigned, r)
__WB_PTX_2(__mul64hi, "mul.hi.s64", long long, l, long long, l)
__WB_PTX_2(__umul64hi, "mul.hi.u64", unsigned long long, l, unsigned long long, l)
__WB_PTX_2(__mul24, "mul24.lo.s32", int, r, int, r)
__WB_PTX_2(__umul24, "mul24.lo.u32", unsigned, r, unsigned, r)
__WB_PTX_3(__sad, "sad.s32", unsigned, r, int, r)
__WB_PTX_3(__usad, "sad.u32", unsigned, r, unsigned, r)

__WB_DEVICE int __hadd(int x, int y) { return ((long)x + y) >> 1; }
__WB_DEVICE int __rhadd(int x, int y) { return ((long)x + y + 1) >> 1; }
__WB_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return ((long)x + y) >> 1; }
__WB_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return ((long)x + y + 1) >> 1; }

#define __WB_DOT_PRODUCT(name, code, T, A, B) \
    __WB_PTX_3(name, code, T, r, T, r) \
    __WB_DEVICE T name(A x, B y, T z) { return name(__builtin_bit_cast(T, x), __builtin_bit_cast(T, y), z); }
__WB_DOT_PRODUCT(__dp4a, "dp4a.s32.s32", int, char4, char4)
__WB_DOT_PRODUCT(__dp4a, "dp4a.u32.u32", unsigned, uchar4, uchar4)
__WB_DOT_PRODUCT(__dp2a_lo, "dp2a.lo.s32.s32", int, short2, char4)
__WB_DOT_PRODUCT(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, ushort2, uchar4)
__WB_DOT_PRODUCT(__dp2a_hi, "dp2a.hi.s32.s32", int, short2, char4)
__WB_DOT_PRODUCT(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, ushort2, uchar4)
