#include "support/recipes.hpp"

#include <vector>

namespace wb::test {
namespace {

constexpr std::string_view kIntegerTypes = "cCsSiIlL";

constexpr Tolerance kSingle{2e-6, 0x1p-126}, kDouble{4e-15, 0x1p-1022}, kHalf{0x1p-10, 0x1p-14};
// Where terms cancel, or a function crosses zero, the error is that of the terms.
constexpr Tolerance kSingleNearZero{2e-6, 4}, kDoubleNearZero{4e-15, 4}, kHalfNearZero{0x1p-10, 4};

}  // namespace

std::span<const Recipe> exact_recipes() {
    static const std::vector<Recipe> recipes = {
        {kIntegerTypes, "(u64)$T @(+ - *) (u64)$*"},
        {kIntegerTypes, "(u64)$T * (u64)$T + (u64)$T"},
        {kIntegerTypes, "$T @(& | ^) @(~ +)$*"},
        {kIntegerTypes, "@(quotient modulo)<#T>($T, $T)"},
        {kIntegerTypes, "$T @(/ %) @(3 7 10 16 1000)"},
        {kIntegerTypes, "$T >> $I % #B"},
        {kIntegerTypes, "(u64)$T << $I % #B"},
        {kIntegerTypes, "$T >> @(1 3 7) & @(1 15 255)"},
        {kIntegerTypes, "$* @(< <= == != > >=) $* ? $T : $T"},
        {kIntegerTypes, "($T < $T) @(&& || != ==) !($f @(< <= == != > >=) $f)"},
        {kIntegerTypes, "fabs(within($d, 127.0))"},
        {"sil", "within($f, 32000.0f)"},
        {"iIlL", "@(min max)($T, $T)"},
        {"i", "abs($i | 1)"},
        {"l", "llabs($l | 1)"},
        {"l", "(long long)$i * $i"},
        {"L", "(u64)$I * $I + $L"},
        {"L", "((unsigned __int128)$L * $L + $L) >> $I % 128"},
        {"L", "((unsigned __int128)$L << 64 | $L) @(/ %) ($L | 1)"},
        {"i", "@(__mulhi __hadd __rhadd)($i, $i)"},
        // The optimiser takes it that __mul24 does not overflow, so whole words go to the instruction itself.
        {"i", "__mul24($s, $s)"},
        {"I", "@(__umulhi __umul24 __uhadd __urhadd)($I, $I)"},
        {"l", "__mul64hi($l, $l)"},
        {"L", "__umul64hi($L, $L)"},
        {"I",
         "@(__sad __usad __byte_perm __funnelshift_l __funnelshift_lc __funnelshift_r __funnelshift_rc)($I, $I, $I)"},
        {"I", "@(__popc __clz __ffs __brev)($I)"},
        {"L", "@(__popcll __clzll __ffsll __brevll)($L)"},
        {"I", "__fns($I, $I % 32, $c % 9)"},
        {"iI", "@(__dp4a __dp2a_lo __dp2a_hi)($T, $T, $T)"},
        {"I", "__v@(add sub addss subss addus subus avgs avgu haddu absdiffs absdiffu sads sadu)@(2 4)($I, $I)"},
        {"I", "__v@(maxs maxu mins minu cmpeq cmpne cmpges cmpltu setgts setleu seteq)@(2 4)($I, $I)"},
        {"I", "__v@(abs absss neg negss)@(2 4)($I)"},
        {"I",
         "PTX(\"v@(add sub avrg absdiff min max)4.@(u32.u32.u32 s32.s32.s32)@(.sat .add) %0, %1, %2, %3\", $I, $I, "
         "$I)"},
        {"I",
         "PTX(\"v@(add sub avrg absdiff min max)2.@(u32.u32.u32 s32.s32.s32).sat %0, %1.h03, %2.h12, %3\", $I, $I, "
         "$I)"},
        {"I", "PTX(\"vset@(2 4).@(u32.u32 s32.s32).@(eq ne lt le gt ge).add %0, %1, %2, %3\", $I, $I, $I)"},
        {"I",
         "PTX(\"v@(add sub absdiff min max).@(u32.u32.u32 s32.s32.s32).add %0, %1.@(b1 h1), %2, %3\", $I, $I, $I)"},
        {"I", "PTX(\"vsh@(l r).u32.u32.u32.@(clamp wrap).add %0, %1, %2, %3\", $I, $I, $I)"},
        {"I", "PTX(\"prmt.@(b32 b32.f4e b32.b4e b32.rc8 b32.ecl b32.ecr b32.rc16) %0, %1, %2, %3\", $I, $I, $I)"},
        {"I", "PTX(\"bfe.@(u32 s32) %0, %1, %2, %3\", $I, $C, $C)"},
        {"I", "PTX(\"bfi.b32 %0, %1, %2, %3, @(0 5 32)\", $I, $I, $C)"},
        {"I", "PTX(\"lop3.b32 %0, %1, %2, %3, @(0x1e 0x96 0xca 0xe8)\", $I, $I, $I)"},
        {"I", "PTX(\"@(bfind.u32 bfind.s32 bfind.shiftamt.s32 cnot.b32 cvt.sat.u32.s32) %0, %1\", $I, 0, 0)"},
        {"I",
         "PTX(\"@(shl.b32 shr.u32 shr.s32 add.sat.s32 sub.sat.s32 mul24.lo.s32 mul24.hi.s32 mul24.hi.u32) %0, %1, "
         "%2\", $I, $I, 0)"},
        {"I", "PTX(\"@(bmsk.clamp.b32 bmsk.wrap.b32 szext.clamp.s32 szext.wrap.u32) %0, %1, %2\", $I, $C, 0)"},
        {"I", "PTX(\"@(mad.hi.s32 mad.hi.sat.s32 mad24.lo.s32 slct.u32.s32) %0, %1, %2, %3\", $I, $I, $I)"},
        {"I", "PTX(\"{.reg .b32 t; add.cc.u32 t, %1, %2; addc.u32 %0, t, %3;} mov.b32 %0, %0\", $I, $I, $I)"},
        {"I", "PTX(\"{.reg .b32 t; sub.cc.u32 t, %1, %2; subc.u32 %0, t, %3;} mov.b32 %0, %0\", $I, $I, $I)"},
        {"I", "PTX(\"cvt.pack.sat.@(u8 s8).s32.b32 %0, %1, %2, %3\", $I, $I, $I)"},
        {"I", "PTX(\"cvt.pack.sat.@(u16 s16).s32 %0, %1, %2\", $I, $I, 0)"},
        {"I", "descend($I, $I % 5)"},

        {"fd", "$T @(+ - /) $T"},
        {"fd", "$T @(< <= == != > >=) $T ? $T : -$T"},
        {"fd", "@(fmin fmax fdim fmod remainder nextafter)($T, $T)"},
        {"fd", "@(fabs sqrt floor ceil trunc rint round nearbyint logb)($T)"},
        {"fd", "fma($T, $T, $T)"},
        {"fd", "copysign($T, number($T))"},
        {"fd", "$*"},
        {"f", "$d"},
        {"d", "$f"},
        {"f", "__f@(add sub mul div)_@(rn rz ru rd)($f, $f)"},
        {"d", "__d@(add sub mul div)_@(rn rz ru rd)($d, $d)"},
        {"f", "__f@(rcp sqrt)_@(rn rz ru rd)($f)"},
        {"d", "__d@(rcp sqrt)_@(rn rz ru rd)($d)"},
        {"f", "__fmaf_@(rn rz ru rd)($f, $f, $f)"},
        {"d", "__fma_@(rn rz ru rd)($d, $d, $d)"},
        {"f", "__saturatef($f)"},
        {"f", "PTX_FLOAT(\"@(add.rn.ftz mul.rz.ftz add.rn.sat div.rn.ftz min.ftz max.ftz).f32 %0, %1, %2\", $f, $f)"},
        {"f", "__@(int uint ll ull)2float_@(rn rz ru rd)($*)"},
        {"d", "__@(ll ull)2double_@(rn rz ru rd)($*)"},
        {"f", "__double2float_@(rn rz ru rd)($d)"},
        {"f", "__uint_as_float($I)"},
        {"d", "__hiloint2double($i, $i)"},
        {"l", "__float2@(int uint ll ull)_@(rn rz ru rd)($f)"},
        {"l", "__double2@(int uint ll ull)_@(rn rz ru rd)($d)"},
        {"l", "@(llrint llround)(within(@($f $d) + 0.0, 1e18))"},
        {"i", "signbit(number(@($f $d))) != 0"},
        {"i", "@(isnan isinf isfinite)(@($f $d))"},
        {"i", "ilogb(@($f $d))"},
        {"L", "bits(@($f $d))"},

        {"h", "__h@(add_rn sub_rn mul_rn add_sat min max)($h, $h)"},
        {"h", "__h@(fma fma_sat)($h, $h, $h)"},
        {"h", "@(__habs __hneg hceil hfloor hrint htrunc)($h)"},
        {"h", "__float2half_@(rn rz ru rd)($f)"},
        {"h", "__double2half($d)"},
        {"h", "__@(short ushort int uint ll ull)2half_@(rn rz ru rd)($*)"},
        {"h", "__@(low high)2half($H)"},
        {"l", "__half2@(short ushort int uint ll ull)_@(rn rz ru rd)($h)"},
        {"f", "__half2float($h)"},
        {"i", "__h@(eq ne lt le gt ge equ neu ltu geu)($h, $h)"},
        {"H", "__h@(add2_rn sub2_rn mul2_rn add2_sat min2 max2 eq2 lt2 geu2)($H, $H)"},
        {"H", "__hfma2($H, $H, $H)"},
        {"H", "@(__habs2 __hneg2 __lowhigh2highlow h2floor)($H)"},
        {"H", "__floats2half2_rn($f, $f)"},
        {"I", "@(__hbeq2 __hblt2 __hgt2_mask __hneu2_mask)($H, $H)"},
    };
    return recipes;
}

std::span<const Recipe> warp_recipes() {
    static const std::vector<Recipe> recipes = {
        {"iIlLfdhH", "__shfl_sync(~0u, $T, $C, @(2 8 16 32))"},
        {"iIlLfdhH", "__shfl_@(up down xor)_sync(~0u, $T, $I % 32, @(4 16 32))"},
        {"I", "__@(ballot all any uni)_sync(~0u, $* @(< != >=) $*)"},
        {"I", "__match_any_sync(~0u, @($I $L) & @(1 7 0x100000003))"},
        {"I", "[](unsigned v) { int all; return __match_all_sync(~0u, v, &all) - 2 * all; }(@(t/32 t/16 $I))"},
        {"i", "__syncthreads_@(count and or)($* @(< !=) $*)"},
    };
    return recipes;
}

std::span<const Recipe> final_recipes() {
    static const std::vector<Recipe> recipes = {
        {"fdh", "$T * $T"},
        {"fd", "ldexp($T, $s)"},
        {"f", "@(sin cos tan asin acos atan sinpi cospi sinh cosh tanh asinh acosh atanh)f($f)", kSingle},
        {"f", "@(exp exp2 exp10 expm1 log log2 log10 log1p cbrt rcbrt rsqrt erf erfc erfinv normcdf)f($f)", kSingle},
        {"f", "@(pow atan2 hypot)f($f, $f)", kSingle},
        {"f", "tgammaf(within($f, 30.0f))", kSingle},
        {"f", "@(lgamma j0 j1)f(fabsf(within($f, 30.0f)))", kSingleNearZero},
        {"d", "@(sin cos tan asin acos atan sinpi cospi sinh cosh tanh asinh acosh atanh)($d)", kDouble},
        {"d", "@(exp exp2 exp10 expm1 log log2 log10 log1p cbrt rcbrt rsqrt erf erfc erfinv normcdf)($d)", kDouble},
        {"d", "@(pow atan2 hypot)($d, $d)", kDouble},
        {"f", "__fdividef($f, $f)", kSingle},
        {"f", "@(__expf __exp10f __frsqrt_rn)($f)", kSingle},
        {"f", "@(__logf __log2f __log10f)($f)", kSingleNearZero},
        {"f", "@(__sinf __cosf)(within($f, 3.14f))", kSingleNearZero},
        {"f", "within($f, 2.0f) * within($f, 2.0f) @(+ -) within($f, 2.0f)", kSingleNearZero},
        {"d", "within($d, 2.0) @(+ -) within($d, 2.0) * within($d, 2.0)", kDoubleNearZero},
        {"h", "$h / $h", kHalf},
        {"h", "@(hsqrt hrsqrt hrcp hexp hexp2 hsin hcos)($h)", kHalf},
        {"h", "@(hlog hlog2)($h)", kHalfNearZero},
    };
    return recipes;
}

}  // namespace wb::test
