// Integer arithmetic. Everything wraps, and nothing traps.
#include <limits>

#include "engine/cpu/decode/decoder.hpp"

namespace wb::cpu {
namespace {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

template <class T>
using Doubled = std::conditional_t<
    std::is_signed_v<T>,
    std::conditional_t<sizeof(T) == 8, Int128, std::conditional_t<sizeof(T) == 4, int64_t, int32_t>>,
    std::conditional_t<sizeof(T) == 8, UInt128, std::conditional_t<sizeof(T) == 4, uint64_t, uint32_t>>>;

template <class T>
T add(T a, T b) {
    return a + b;
}
template <class T>
T subtract(T a, T b) {
    return a - b;
}
template <class T>
T multiply(T a, T b) {
    return a * b;
}
template <class T>
T multiply_add(T a, T b, T c) {
    return a * b + c;
}
template <class T>
T smaller(T a, T b) {
    return std::min(a, b);
}
template <class T>
T larger(T a, T b) {
    return std::max(a, b);
}
template <class T>
T negated(T a) {
    return static_cast<T>(Bits<T>{0} - to_bits(a));
}
template <class T>
T magnitude(T a) {
    return std::cmp_less(a, 0) ? negated(a) : a;
}
template <class T>
Doubled<T> multiply_wide(T a, T b) {
    return Doubled<T>{a} * b;
}
template <class T>
T multiply_high(T a, T b) {
    return static_cast<T>(multiply_wide(a, b) >> 8 * sizeof(T));
}
template <class T>
T distance(T a, T b) {
    return static_cast<T>(a < b ? to_bits(b) - to_bits(a) : to_bits(a) - to_bits(b));
}

// PTX leaves division by zero unspecified; these are the hardware's results.
// A double holds the quotient of two 32-bit numbers closely enough, and a processor divides many doubles at once.
template <class T>
T quotient(T a, T b) {
    const bool is_odd_case = (int{b == 0} | int{std::cmp_equal(b, -1)}) != 0;
    const T divisor = is_odd_case ? T{1} : b;
    using Exact = std::conditional_t<sizeof(T) == 4, double, T>;
    const auto whole = static_cast<T>(static_cast<Exact>(a) / static_cast<Exact>(divisor));
    return !is_odd_case ? whole : b == 0 ? static_cast<T>(-1) : negated(a);
}
template <class T>
T remainder(T a, T b) {
    const auto rest = static_cast<T>(to_bits(a) - to_bits(quotient(a, b)) * to_bits(b));
    return b == 0 ? static_cast<T>(-1) : rest;
}

int32_t clamped(int64_t value) { return static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX)); }
int32_t add_saturating(int32_t a, int32_t b) { return clamped(int64_t{a} + b); }
int32_t subtract_saturating(int32_t a, int32_t b) { return clamped(int64_t{a} - b); }

template <class T>
uint32_t carry_of(T a, T b, uint32_t in) {
    return static_cast<uint32_t>((UInt128{a} + b + in) >> 8 * sizeof(T));
}
// The hardware subtracts by adding the complement, so its flag is set when nothing is borrowed. The compiler's own
// 128-bit division relies on that, by following sub.cc with addc.
template <class T>
uint32_t carry_of_difference(T a, T b, uint32_t in) {
    return carry_of<T>(a, ~b, in);
}
template <class T>
T add_three(T a, T b, uint32_t in) {
    return a + b + in;
}
template <class T>
T subtract_three(T a, T b, uint32_t in) {
    return a + ~b + in;
}

uint32_t multiply24(uint32_t a, uint32_t b, bool is_signed, bool high) {
    const auto low24 = [&](uint32_t v) {
        return is_signed ? int64_t{static_cast<int32_t>(v << 8) >> 8} : int64_t{v & 0xffffff};
    };
    return static_cast<uint32_t>(low24(a) * low24(b) >> (high ? 16 : 0));
}

// dp4a and dp2a. `form`: bit 0 and 1, whether a and b are signed; bit 2, a holds halves; bit 3, use b's upper bytes.
uint32_t dot(uint32_t a, uint32_t b, uint32_t sum, uint32_t form) {
    const auto part = [](uint32_t v, unsigned i, unsigned width, bool is_signed) {
        v <<= 32 - width * (i + 1);
        return is_signed ? static_cast<uint32_t>(static_cast<int32_t>(v) >> (32 - width)) : v >> (32 - width);
    };
    const unsigned width = (form & 4) != 0 ? 16 : 8;
    for (unsigned i = 0; i < 32 / width; ++i)
        sum += part(a, i, width, (form & 1) != 0) * part(b, i + (form >> 3) * 2, 8, (form & 2) != 0);
    return sum;
}

ptx::Type doubled(ptx::Type type) { return {type.kind, static_cast<uint8_t>(type.bytes * 2)}; }

// a + b or a - b, with the instruction's .sat and .cc, and with the carry flag if `with_carry`.
Slot sum(Decoder& d, Slot a, Slot b, bool subtracts, bool with_carry) {
    if (d.take("sat")) return subtracts ? d.cold<subtract_saturating>(a, b) : d.cold<add_saturating>(a, b);
    const bool sets_carry = d.take("cc");
    return d.with_word([&]<class T>(T) {
        if (!sets_carry && !with_carry) return subtracts ? d.hot<subtract<T>>(a, b) : d.hot<add<T>>(a, b);
        const Slot in = with_carry ? d.carry() : d.constant(subtracts ? 1 : 0);
        const Slot value = subtracts ? d.cold<subtract_three<T>>(a, b, in) : d.cold<add_three<T>>(a, b, in);
        if (sets_carry)
            d.emit({.run = subtracts ? lanewise<carry_of_difference<T>> : lanewise<carry_of<T>>,
                    .slot = {d.carry(), a, b, in}});
        return value;
    });
}

template <bool Subtracts, bool WithCarry>
void sum_rule(Decoder& d) {
    const Slot a = d.arg(1), b = d.arg(2);
    d.result(sum(d, a, b, Subtracts, WithCarry));
}

Slot product(Decoder& d) {
    const Slot a = d.arg(1), b = d.arg(2);
    if (d.instruction().opcode.ends_with("24"))
        return d.cold<multiply24>(a, b, d.constant(d.type() == kS32 ? 1 : 0),
                                  d.constant(d.take_one({"lo", "hi"}) == 1 ? 1 : 0));
    if (d.take("lo")) return d.with_word([&]<class T>(T) { return d.hot<multiply<T>>(a, b); });
    if (d.take("hi")) return d.with_integer(d.type(), [&]<class T>(T) { return d.cold<multiply_high<T>>(a, b); });
    return d.with_integer(d.type(), [&]<class T>(T) -> Slot {
        if constexpr (sizeof(T) < 8)
            if (d.take("wide")) return d.hot<multiply_wide<T>>(a, b);
        d.refuse();
    });
}

void multiply_add_rule(Decoder& d) {
    const ptx::Instruction& in = d.instruction();
    if (in.opcode == "mad" && !in.has("cc") && d.take("lo")) {
        const Slot a = d.arg(1), b = d.arg(2), c = d.arg(3);
        return d.result(d.with_word([&]<class T>(T) { return d.hot<multiply_add<T>>(a, b, c); }));
    }
    const ptx::Type type = in.has("wide") ? doubled(d.type()) : d.type();
    const Slot ab = product(d), c = d.arg(3, type);
    d.result(
        type.bytes == 8 && in.has("wide") ? d.hot<add<uint64_t>>(ab, c) : sum(d, ab, c, false, in.opcode == "madc"),
        type);
}

// `emit(zero, a, b)` makes the operation for the type of `zero`.
void binary(Decoder& d, auto emit) {
    const Slot a = d.arg(1), b = d.arg(2);
    d.result(d.with_integer(d.type(), [&](auto zero) { return emit(zero, a, b); }));
}

// add, min and max on two 16-bit integers at once.
template <class T, T (*F)(T, T)>
uint32_t pairwise(uint32_t a, uint32_t b) {
    const auto half = [&](int shift) {
        return uint32_t{static_cast<uint16_t>(F(static_cast<T>(a >> shift), static_cast<T>(b >> shift)))} << shift;
    };
    return half(0) | half(16);
}

// A mul.wide whose only use is the add.s64 after it, which is how nearly every address is made.
const ptx::Instruction* scaled_index_for(Decoder& d, const ptx::Instruction* sum) {
    const std::vector<ptx::Instruction>& body = d.source().body;
    const auto at = static_cast<size_t>(sum - body.data());
    if (!d.linker.program.options.shortcuts || at == 0 || at == body.size() || sum->spelling() != "add.s64" ||
        sum->guard)
        return nullptr;
    const ptx::Instruction& product = body[at - 1];
    if ((product.spelling() != "mul.wide.s32" && product.spelling() != "mul.wide.u32") || product.guard ||
        std::ranges::any_of(d.source().labels, [&](const auto& label) { return label.second == at; }))
        return nullptr;
    const std::string& key = product.operands.at(0).key;
    const bool only_use =
        d.uses.readers_of(key).size() == 1 && sum->operands.at(2).key == key && sum->operands[1].key != key;
    return only_use ? &product : nullptr;
}

template <class T>
uint64_t add_scaled(uint64_t base, T index, T scale) {
    return base + static_cast<uint64_t>(multiply_wide(index, scale));
}

void multiply_rule(Decoder& d) {
    if (scaled_index_for(d, &d.instruction() + 1) != nullptr) return d.ignore({"wide"});
    d.result(product(d), d.instruction().has("wide") ? doubled(d.type()) : d.type());
}

void add_rule(Decoder& d) {
    if (const ptx::Instruction* scaled = scaled_index_for(d, &d.instruction())) {
        const Slot base = d.arg(1), index = d.read(scaled->operands.at(1), kU32),
                   scale = d.read(scaled->operands.at(2), kU32);
        return d.result(scaled->has("s32") ? d.hot<add_scaled<int32_t>>(base, index, scale)
                                           : d.hot<add_scaled<uint32_t>>(base, index, scale));
    }
    if (d.take_one({"s16x2", "u16x2"}) < 0) return sum_rule<false, false>(d);
    d.result(d.cold<pairwise<uint16_t, add<uint16_t>>>(d.arg(1, kU32), d.arg(2, kU32)), kU32);
}

template <bool Largest>
void integer_extreme_rule(Decoder& d) {
    const int pair = d.take_one({"s16x2", "u16x2"});
    const ptx::Type type = pair < 0 ? d.type() : kU32;
    const Slot a = d.arg(1, type), b = d.arg(2, type);
    const auto of_pairs = [&]<class T>(T) { return d.cold<pairwise<T, (Largest ? larger<T> : smaller<T>)>>(a, b); };
    const auto of_singles = [&]<class T>(T) { return d.hot<(Largest ? larger<T> : smaller<T>)>(a, b); };
    Slot value = pair < 0 ? d.with_integer(type, of_singles) : pair == 0 ? of_pairs(int16_t{}) : of_pairs(uint16_t{});
    if (pair == 0 && d.take("relu")) value = d.cold<pairwise<int16_t, larger<int16_t>>>(value, d.constant(0));
    if (type == kS32 && d.take("relu")) value = d.hot<larger<int32_t>>(value, d.constant(0));
    d.result(value, type);
}

void dot_rule(Decoder& d) {
    const uint32_t signs = (d.type(0) == kS32 ? 1 : 0) | (d.type(1) == kS32 ? 2 : 0);
    const int half = d.take_one({"lo", "hi"});
    const Slot a = d.arg(1), b = d.arg(2), c = d.arg(3);
    d.result(d.cold<dot>(a, b, c, d.constant(signs | (half >= 0 ? 4 : 0) | (half == 1 ? 8 : 0))));
}

}  // namespace

const Rules& integer_rules() {
    static const Rules rules = {
        {"add", add_rule},
        {"addc", sum_rule<false, true>},
        {"sub", sum_rule<true, false>},
        {"subc", sum_rule<true, true>},
        {"mul", multiply_rule},
        {"mul24", multiply_rule},
        {"mad", multiply_add_rule},
        {"madc", multiply_add_rule},
        {"mad24", multiply_add_rule},
        {"dp4a", dot_rule},
        {"dp2a", dot_rule},
        {"div", [](Decoder& d) { binary(d, [&]<class T>(T, Slot a, Slot b) { return d.hot<quotient<T>>(a, b); }); }},
        {"rem", [](Decoder& d) { binary(d, [&]<class T>(T, Slot a, Slot b) { return d.hot<remainder<T>>(a, b); }); }},
        {"min", integer_extreme_rule<false>},
        {"max", integer_extreme_rule<true>},
        {"sad",
         [](Decoder& d) {
             binary(d, [&]<class T>(T, Slot a, Slot b) {
                 return sum(d, d.cold<distance<T>>(a, b), d.arg(3), false, false);
             });
         }},
        {"abs",
         [](Decoder& d) {
             d.result(d.with_integer(d.type(), [&]<class T>(T) { return d.cold<magnitude<T>>(d.arg(1)); }));
         }},
        {"neg", [](Decoder& d) { d.result(d.with_word([&]<class T>(T) { return d.cold<negated<T>>(d.arg(1)); })); }},
    };
    return rules;
}

}  // namespace wb::cpu
