// convert_TYPE, with saturation and rounding modes. as_TYPE is a macro of clang's own.

#define CONVERT_VECTOR(N, L, H, To, From, mode) \
    BUILT_IN To##N convert_##To##N##mode(From##N x) { \
        return (To##N)(CONVERT_PART_##N(To, mode, x.L), CONVERT_REST_##N(To, mode, x.H)); \
    }
#define CONVERT_PART_2(To, mode, x) convert_##To##mode(x)
#define CONVERT_PART_3(To, mode, x) convert_##To##2##mode(x)
#define CONVERT_PART_4(To, mode, x) convert_##To##2##mode(x)
#define CONVERT_PART_8(To, mode, x) convert_##To##4##mode(x)
#define CONVERT_PART_16(To, mode, x) convert_##To##8##mode(x)
#define CONVERT_REST_2 CONVERT_PART_2
#define CONVERT_REST_3 CONVERT_PART_2
#define CONVERT_REST_4 CONVERT_PART_4
#define CONVERT_REST_8 CONVERT_PART_8
#define CONVERT_REST_16 CONVERT_PART_16
#define CONVERT(To, From, mode, value) \
    BUILT_IN To convert_##To##mode(From x) { return value; } \
    EACH_SPLIT(CONVERT_VECTOR, To, From, mode)

#define FROM_INTEGERS(M, ...) \
    M(char, __VA_ARGS__) M(uchar, __VA_ARGS__) M(short, __VA_ARGS__) M(ushort, __VA_ARGS__) M(int, __VA_ARGS__) \
    M(uint, __VA_ARGS__) M(long, __VA_ARGS__) M(ulong, __VA_ARGS__)

#define BETWEEN_INTEGERS(From, To, mode) \
    CONVERT(To, From, mode, (To)x) \
    CONVERT(To, From, _sat##mode, x < 0 && (long)x < (long)LOWEST(To)     ? LOWEST(To) \
                                  : x > 0 && (ulong)x > (ulong)HIGHEST(To) ? HIGHEST(To) : (To)x)
// Without _sat, a value out of range gives whatever the implementation likes.
#define REAL_TO_INTEGER(From, To, mode, whole) \
    CONVERT(To, From, mode, (To)whole(x)) \
    CONVERT(To, From, _sat##mode, x != x ? 0 : x <= (From)LOWEST(To) ? LOWEST(To) \
                                             : x >= (From)HIGHEST(To) ? HIGHEST(To) : (To)whole(x))
#define TO_INTEGER_BY(To, mode, whole) \
    FROM_INTEGERS(BETWEEN_INTEGERS, To, mode) \
    REAL_TO_INTEGER(float, To, mode, whole) REAL_TO_INTEGER(double, To, mode, whole)
#define TO_INTEGER(To, S, U, BITS) \
    TO_INTEGER_BY(To, , ) TO_INTEGER_BY(To, _rtz, ) TO_INTEGER_BY(To, _rte, rint) TO_INTEGER_BY(To, _rtp, ceil) \
    TO_INTEGER_BY(To, _rtn, floor)
EACH_INTEGER(TO_INTEGER)

#define NEAREST(From, mode) CONVERT(float, From, mode, (float)x) CONVERT(double, From, mode, (double)x)
#define TO_NEAREST(mode) FROM_INTEGERS(NEAREST, mode) NEAREST(float, mode) NEAREST(double, mode)
TO_NEAREST()
TO_NEAREST(_rte)

// One PTX instruction, with the letters that ask for its registers.
#define ROUNDED(name, To, to, From, from, opcode) \
    static BUILT_IN To name(From x) { To y; __asm__(opcode " %0, %1;" : "=" to(y) : from(x)); return y; }
#define DIRECTED(From, mode, way) \
    CONVERT(float, From, mode, IS_SIGNED(From) ? float_##way((long)x) : float_##way((ulong)x)) \
    CONVERT(double, From, mode, IS_SIGNED(From) ? double_##way((long)x) : double_##way((ulong)x))
#define TO_REAL_BY(mode, way) \
    ROUNDED(float_##way, float, "f", long, "l", "cvt." #way ".f32.s64") \
    ROUNDED(float_##way, float, "f", ulong, "l", "cvt." #way ".f32.u64") \
    ROUNDED(float_##way, float, "f", double, "d", "cvt." #way ".f32.f64") \
    ROUNDED(double_##way, double, "d", long, "l", "cvt." #way ".f64.s64") \
    ROUNDED(double_##way, double, "d", ulong, "l", "cvt." #way ".f64.u64") \
    FROM_INTEGERS(DIRECTED, mode, way) NEAREST(float, mode) \
    CONVERT(float, double, mode, float_##way(x)) CONVERT(double, double, mode, x)
TO_REAL_BY(_rtz, rz)
TO_REAL_BY(_rtp, rp)
TO_REAL_BY(_rtn, rm)
