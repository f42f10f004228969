// Logic, shifts and bit fields.
#include "engine/cpu/decode/decoder.hpp"

namespace wb::cpu {
namespace {

template <class T>
constexpr uint32_t kWidth = 8 * sizeof(T);

template <class T>
T both(T a, T b) {
    return a & b;
}
template <class T>
T either(T a, T b) {
    return a | b;
}
template <class T>
T differ(T a, T b) {
    return a ^ b;
}
template <class T>
T is_zero(T a) {
    return a == 0 ? 1 : 0;
}
template <class T>
uint32_t count_ones(T a) {
    return static_cast<uint32_t>(std::popcount(a));
}
template <class T>
uint32_t leading_zeros(T a) {
    return static_cast<uint32_t>(std::countl_zero(a));
}

// Shifts by the width or more shift everything out.
template <class T>
T shift_left(T a, uint32_t n) {
    return n < kWidth<T> ? a << n % kWidth<T> : 0;
}
template <class T>
T shift_right(T a, uint32_t n) {
    const auto shifted = static_cast<T>(a >> std::min(n, kWidth<T> - 1));
    return std::is_signed_v<T> || n < kWidth<T> ? shifted : T{0};
}
template <class T>
T low_bits(uint32_t count) {
    return ~shift_left<T>(~T{0}, count);
}

template <class T>
T reversed(T a) {
    T result = 0;
    for (uint32_t i = 0; i < kWidth<T>; ++i) result |= (a >> i & 1) << (kWidth<T> - 1 - i);
    return result;
}

template <class T>
uint32_t highest_bit(T a, bool is_signed, bool as_shift) {
    if (is_signed && a >> (kWidth<T> - 1) != 0) a = ~a;
    if (a == 0) return UINT32_MAX;
    return as_shift ? leading_zeros(a) : kWidth<T> - 1 - leading_zeros(a);
}

template <class T>
T extract(T a, uint32_t position, uint32_t length, bool is_signed) {
    position &= 0xff;
    length &= 0xff;
    const T field = low_bits<T>(position < kWidth<T> ? std::min(length, kWidth<T> - position) : 0);
    const bool negative = is_signed && length != 0 && (a >> std::min(position + length - 1, kWidth<T> - 1) & 1) != 0;
    return (shift_right(a, position) & field) | (negative ? ~field : 0);
}

template <class T>
T insert(T a, T into, uint32_t position, uint32_t length) {
    const T field = shift_left(low_bits<T>(length & 0xff), position & 0xff);
    return (into & ~field) | (shift_left(a, position & 0xff) & field);
}

uint32_t funnel(uint32_t low, uint32_t high, uint32_t n, bool left, bool clamps) {
    n = clamps ? std::min(n, 32U) : n % 32;
    const uint64_t whole = uint64_t{high} << 32 | low;
    return static_cast<uint32_t>(left ? whole << n >> 32 : whole >> n);
}

uint32_t by_table(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    uint32_t result = 0;
    for (uint32_t row = 0; row < 8; ++row)
        if ((table >> row & 1) != 0)
            result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    return result;
}

uint32_t permute(uint32_t a, uint32_t b, uint32_t selectors) {
    const uint64_t bytes = uint64_t{b} << 32 | a;
    uint32_t result = 0;
    for (uint32_t i = 0; i < 4; ++i, selectors >>= 4) {
        const auto byte = static_cast<uint32_t>(bytes >> 8 * (selectors & 7) & 0xff);
        result |= ((selectors & 8) != 0 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}

// The selectors that each of prmt's named modes makes from the low two bits of its operand.
uint32_t selectors_of_mode(uint32_t choice, uint32_t mode) {
    static constexpr std::array<uint64_t, 6> kModes = {0x6543'5432'4321'3210, 0x0123'7012'6701'5670,
                                                       0x3333'2222'1111'0000, 0x3333'3222'3211'3210,
                                                       0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
    return kModes[mode] >> 16 * (choice & 3) & 0xffff;
}

uint32_t nth_set_bit(uint32_t mask, uint32_t base, int32_t n) {
    if (n == 0) return base < 32 && (mask >> base & 1) != 0 ? base : UINT32_MAX;
    int64_t left = std::abs(int64_t{n});
    for (uint32_t at = base; at < 32; at += n > 0 ? 1 : UINT32_MAX)
        if ((mask >> at & 1) != 0 && --left == 0) return at;
    return UINT32_MAX;
}

uint32_t extend_from(uint32_t a, uint32_t n, bool is_signed, bool clamps) {
    return extract(a, 0, clamps ? std::min(n, 32U) : n % 32, is_signed);
}

uint32_t bit_mask(uint32_t position, uint32_t length, bool clamps) {
    return shift_left(low_bits<uint32_t>(clamps ? length : length % 32), clamps ? position : position % 32);
}

Slot flag(Decoder& d, bool value) { return d.constant(value ? 1 : 0); }
Slot signedness(Decoder& d) { return flag(d, d.type().kind == ptx::Kind::Signed); }
Slot clamping(Decoder& d) { return flag(d, d.take_one({"wrap", "clamp"}) == 1); }

// Reads the sources in order, as `types` if given and otherwise as the instruction's type.
template <size_t N>
std::array<Slot, N> sources(Decoder& d, std::array<std::optional<ptx::Type>, N> types = {}) {
    std::array<Slot, N> slots{};
    for (size_t i = 0; i < N; ++i) slots[i] = d.arg(i + 1, types[i].value_or(d.type()));
    return slots;
}

// Vectors of 128 bits can only be shifted by one count, which is what most kernels ask for.
template <class T, T (*Shift)(T, uint32_t)>
void shift_together(Warp& warp, const Op& op) {
    const uint32_t* counts = warp.in<uint32_t>(op.slot[2]);
    const uint32_t count = counts[0];
    uint32_t differing = 0;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) differing |= counts[lane] ^ count;
    if (differing != 0) return lanewise<Shift>(warp, op);
    const Bits<T>* values = warp.in<T>(op.slot[1]);
    Lanes<Bits<T>> result;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) result[lane] = to_bits(Shift(from_bits<T>(values[lane]), count));
    warp.out(op.slot[0], result);
}

template <class T, T (*Shift)(T, uint32_t)>
Slot shifted(Decoder& d, const std::array<Slot, 2>& s) {
    if (d.linker.program.options.simd != Simd::Sse2) return d.hot<Shift>(s[0], s[1]);
    return d.emit_value(on_sse2<shift_together<T, Shift>>, sizeof(T) == 8, {0, s[0], s[1]});
}

void not_rule(Decoder& d) {
    const Slot ones = d.linker.constant(d.type() == kPredicate ? 1 : UINT64_MAX, d.type().bytes == 8);
    d.result(d.with_word([&]<class T>(T) { return d.hot<differ<T>>(d.arg(1), ones); }));
}

}  // namespace

const Rules& bit_rules() {
    static const Rules rules = {
        {"and",
         [](Decoder& d) {
             const auto s = sources<2>(d);
             d.result(d.with_word([&]<class T>(T) { return d.hot<both<T>>(s[0], s[1]); }));
         }},
        {"or",
         [](Decoder& d) {
             const auto s = sources<2>(d);
             d.result(d.with_word([&]<class T>(T) { return d.hot<either<T>>(s[0], s[1]); }));
         }},
        {"xor",
         [](Decoder& d) {
             const auto s = sources<2>(d);
             d.result(d.with_word([&]<class T>(T) { return d.hot<differ<T>>(s[0], s[1]); }));
         }},
        {"not", not_rule},
        {"cnot",
         [](Decoder& d) {
             d.result(d.with_integer(d.type(), [&]<class T>(T) { return d.cold<is_zero<T>>(d.arg(1)); }));
         }},
        {"shl",
         [](Decoder& d) {
             const auto s = sources<2>(d, {{{}, kU32}});
             d.result(d.with_word([&]<class T>(T) { return shifted<T, shift_left<T>>(d, s); }));
         }},
        {"shr",
         [](Decoder& d) {
             const auto s = sources<2>(d, {{{}, kU32}});
             d.result(d.with_integer(d.type(), [&]<class T>(T) { return shifted<T, shift_right<T>>(d, s); }));
         }},
        {"popc",
         [](Decoder& d) { d.result(d.with_word([&]<class T>(T) { return d.cold<count_ones<T>>(d.arg(1)); }), kU32); }},
        {"clz",
         [](Decoder& d) {
             d.result(d.with_word([&]<class T>(T) { return d.cold<leading_zeros<T>>(d.arg(1)); }), kU32);
         }},
        {"brev", [](Decoder& d) { d.result(d.with_word([&]<class T>(T) { return d.cold<reversed<T>>(d.arg(1)); })); }},
        {"bfind",
         [](Decoder& d) {
             d.result(d.with_word([&]<class T>(T) {
                 return d.cold<highest_bit<T>>(d.arg(1), signedness(d), flag(d, d.take("shiftamt")));
             }),
                      kU32);
         }},
        {"bfe",
         [](Decoder& d) {
             const auto s = sources<3>(d, {{{}, kU32, kU32}});
             d.result(d.with_word([&]<class T>(T) { return d.cold<extract<T>>(s[0], s[1], s[2], signedness(d)); }));
         }},
        {"bfi",
         [](Decoder& d) {
             const auto s = sources<4>(d, {{{}, {}, kU32, kU32}});
             d.result(d.with_word([&]<class T>(T) { return d.cold<insert<T>>(s[0], s[1], s[2], s[3]); }));
         }},
        {"shf",
         [](Decoder& d) {
             const auto s = sources<3>(d);
             d.result(d.cold<funnel>(s[0], s[1], s[2], flag(d, d.take_one({"l", "r"}) == 0), clamping(d)));
         }},
        {"lop3",
         [](Decoder& d) {
             const auto s = sources<4>(d);
             d.result(d.cold<by_table>(s[0], s[1], s[2], s[3]));
         }},
        {"prmt",
         [](Decoder& d) {
             const auto s = sources<3>(d);
             const int mode = d.take_one({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
             d.result(d.cold<permute>(s[0], s[1], mode < 0 ? s[2] : d.cold<selectors_of_mode>(s[2], d.constant(mode))));
         }},
        {"fns",
         [](Decoder& d) {
             const auto s = sources<3>(d);
             d.result(d.cold<nth_set_bit>(s[0], s[1], s[2]));
         }},
        {"szext",
         [](Decoder& d) {
             const auto s = sources<2>(d);
             d.result(d.cold<extend_from>(s[0], s[1], signedness(d), clamping(d)));
         }},
        {"bmsk",
         [](Decoder& d) {
             const auto s = sources<2>(d);
             d.result(d.cold<bit_mask>(s[0], s[1], clamping(d)));
         }},
    };
    return rules;
}

}  // namespace wb::cpu
