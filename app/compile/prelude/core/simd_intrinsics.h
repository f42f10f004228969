// The SIMD intrinsics, which work on the 2 halves or the 4 bytes of a word.
#pragma once

#define __WB_VIDEO(name, code) \
    __WB_DEVICE unsigned name(unsigned a, unsigned b) { \
        unsigned v; asm(code " %0, %1, %2, %3;" : "=r"(v) : "r"(a), "r"(b), "r"(0)); return v; \
    }
// A __vset function gives 1 in each part where the test holds, and a __vcmp function gives all ones.
#define __WB_VIDEO_TEST(n, name, types, test) \
    __WB_VIDEO(__vset##name##n, "vset" #n types "." #test) \
    __WB_DEVICE unsigned __vcmp##name##n(unsigned a, unsigned b) { return __vset##name##n(a, b) * ((1 << 32 / n) - 1); }
#define __WB_VIDEO_WITH_SIGN(n, sign, type) \
    __WB_VIDEO(__vadd##sign##s##n, "vadd" #n type type type ".sat") \
    __WB_VIDEO(__vsub##sign##s##n, "vsub" #n type type type ".sat") \
    __WB_VIDEO(__vavg##sign##n, "vavrg" #n type type type) \
    __WB_VIDEO(__vabsdiff##sign##n, "vabsdiff" #n type type type) \
    __WB_VIDEO(__vsad##sign##n, "vabsdiff" #n type type type ".add") \
    __WB_VIDEO(__vmax##sign##n, "vmax" #n type type type) \
    __WB_VIDEO(__vmin##sign##n, "vmin" #n type type type) \
    __WB_VIDEO_TEST(n, ge##sign, type type, ge) __WB_VIDEO_TEST(n, gt##sign, type type, gt) \
    __WB_VIDEO_TEST(n, le##sign, type type, le) __WB_VIDEO_TEST(n, lt##sign, type type, lt)
#define __WB_SIMD(n, lowest_bits) \
    __WB_VIDEO_WITH_SIGN(n, s, ".s32") __WB_VIDEO_WITH_SIGN(n, u, ".u32") \
    __WB_VIDEO_TEST(n, eq, ".u32.u32", eq) __WB_VIDEO_TEST(n, ne, ".u32.u32", ne) \
    __WB_VIDEO(__vadd##n, "vadd" #n ".u32.u32.u32") __WB_VIDEO(__vsub##n, "vsub" #n ".u32.u32.u32") \
    __WB_DEVICE unsigned __vhaddu##n(unsigned a, unsigned b) { return (a & b) + (((a ^ b) & ~lowest_bits) >> 1); } \
    __WB_DEVICE unsigned __vneg##n(unsigned a) { return __vsub##n(0, a); } \
    __WB_DEVICE unsigned __vnegss##n(unsigned a) { return __vsubss##n(0, a); } \
    __WB_DEVICE unsigned __vabs##n(unsigned a) { return __vabsdiffs##n(a, 0); } \
    __WB_DEVICE unsigned __vabsss##n(unsigned a) { return __vmaxs##n(a, __vnegss##n(a)); }
__WB_SIMD(2, 0x00010001u)
__WB_SIMD(4, 0x01010101u)
