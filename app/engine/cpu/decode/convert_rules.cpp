// Moves and conversions.
#include <limits>

#include "engine/cpu/decode/floats.hpp"

namespace wb::cpu {
namespace {

uint64_t put_field(uint64_t whole, uint64_t part, uint32_t shift) { return whole | part << shift; }
uint64_t get_field(uint64_t whole, uint32_t shift) { return whole >> shift; }

// mov also packs a list of parts into one register, and unpacks it.
void move_rule(Decoder& d) {
    const bool unpacks = d.operand(0).form == ptx::Operand::Form::List;
    const std::vector<ptx::Operand>& parts = d.operand(unpacks ? 0 : 1).items;
    if (parts.empty()) return d.result(d.arg(1));
    if (d.type().bytes % parts.size() != 0) d.refuse();
    const ptx::Type part{ptx::Kind::Bits, static_cast<uint8_t>(d.type().bytes / parts.size())};
    Slot whole = unpacks ? d.widen(d.arg(1), d.type()) : d.wide_constant(0);
    for (uint32_t i = 0; i < parts.size(); ++i) {
        const Slot shift = d.constant(i * part.bytes * 8);
        if (unpacks)
            d.write(parts[i], d.cold<get_field>(whole, shift), kU64);
        else
            whole = d.cold<put_field>(whole, d.widen(d.read(parts[i], part), part), shift);
    }
    if (!unpacks) d.result(whole, kU64);
}

// `mode`: to nearest even, towards zero, down, up.
template <class T>
T to_whole(T value, uint32_t mode) {
    return canonical(mode == 0   ? std::nearbyint(value)
                     : mode == 1 ? std::trunc(value)
                     : mode == 2 ? std::floor(value)
                                 : std::ceil(value));
}

// Saturates. A NaN gives 0 from single to at most 32 bits, and otherwise the top bit alone.
template <class T>
uint64_t to_integer(T value, uint32_t width, bool is_signed, bool nan_is_zero) {
    const uint64_t top = uint64_t{1} << (width - 1);
    if (std::isnan(value)) return nan_is_zero ? 0 : top;
    const uint64_t highest = is_signed ? top - 1 : top - 1 + top;
    if (value >= static_cast<T>(top) * (is_signed ? 1 : 2)) return highest;
    if (value <= (is_signed ? -static_cast<T>(top) : 0)) return is_signed ? 0 - top : 0;
    return is_signed ? static_cast<uint64_t>(static_cast<int64_t>(value)) : static_cast<uint64_t>(value);
}

uint64_t clamp_integer(uint64_t value, bool from_signed, uint32_t width, bool to_signed) {
    const uint64_t top = uint64_t{1} << (width - 1);
    if (!from_signed || static_cast<int64_t>(value) >= 0) return std::min(value, to_signed ? top - 1 : top - 1 + top);
    return to_signed ? std::max(value, 0 - top) : 0;
}

template <const FloatFormat& Format, class T>
T from_integer(uint64_t value, bool is_signed, Rounding mode) {
    return static_cast<T>(round_integer_to(Format, value, is_signed, mode));
}

template <const FloatFormat& Format>
double narrowed(double value, Rounding mode) {
    return round_to(Format, value, mode);
}

// Packing a half or a bfloat rounds to nearest, so any other rounding is done before it.
Slot round_for_packing(Decoder& d, Slot value, ptx::Type to, Rounding mode) {
    if (mode == Rounding::Nearest) return value;
    return to.is_bfloat() ? d.cold<narrowed<kBFloatFormat>>(value, rounding_slot(d, mode))
                          : d.cold<narrowed<kHalfFormat>>(value, rounding_slot(d, mode));
}

Slot is_signed(Decoder& d, ptx::Type type) { return d.constant(type.kind == ptx::Kind::Signed ? 1 : 0); }

void between_integers(Decoder& d, Slot value, ptx::Type to, ptx::Type from) {
    if (d.take("sat"))
        return d.result(d.cold<clamp_integer>(d.widen(value, from), is_signed(d, from), d.constant(to.bytes * 8U),
                                              is_signed(d, to)),
                        kU64);
    if (to.bytes == 8) return d.result(d.widen(value, from));
    d.result(d.normalise(from.bytes == 8 ? d.narrow(value) : d.normalise(value, from), to));
}

Slot integer_to_float(Decoder& d, Slot value, ptx::Type to, ptx::Type from, Rounding mode) {
    // A double holds any 32-bit integer.
    if (from.bytes == 4 && (to == kF64 || (to == kF32 && mode == Rounding::Nearest)))
        return with_float(to, [&]<class T>(T) {
            return from == kS32 ? d.hot<convert<T, int32_t>>(value) : d.cold<convert<T, uint32_t>>(value);
        });
    const Slot wide = d.widen(value, from), sign = is_signed(d, from), rounding = rounding_slot(d, mode);
    if (to == kF32) return d.cold<from_integer<kSingleFormat, float>>(wide, sign, rounding);
    if (to == kF64) return d.cold<from_integer<kDoubleFormat, double>>(wide, sign, rounding);
    return to.is_bfloat() ? d.cold<from_integer<kBFloatFormat, double>>(wide, sign, rounding)
                          : d.cold<from_integer<kHalfFormat, double>>(wide, sign, rounding);
}

Slot between_floats(Decoder& d, Slot value, ptx::Type to, ptx::Type from, Rounding mode) {
    if (from == kF32 && to != kF32) value = d.hot<convert<double, float>>(value);
    if (to != kF32 && to != kF64) return round_for_packing(d, value, to, mode);
    if (to == kF64 || from == kF32) return value;
    return mode == Rounding::Nearest ? d.hot<convert<float, double>>(value)
                                     : d.cold<round_to_single>(value, rounding_slot(d, mode));
}

// Two saturated integers side by side, the first above the second, and above them the low bits of `rest`.
uint32_t pack(int32_t upper, int32_t lower, uint32_t rest, uint32_t width, bool to_signed) {
    const auto field = [&](int64_t value) {
        return clamp_integer(static_cast<uint64_t>(value), true, width, to_signed) & ((1U << width) - 1);
    };
    return static_cast<uint32_t>((uint64_t{rest} << width | field(upper)) << width | field(lower));
}

void pack_rule(Decoder& d) {
    const ptx::Type to = d.type(0);
    if (!d.take("sat") || to.bytes > 2) d.refuse();
    const Slot a = d.arg(1, kS32), b = d.arg(2, kS32), rest = to.bytes == 1 ? d.arg(3, kU32) : d.constant(0);
    d.result(d.cold<pack>(a, b, rest, d.constant(to.bytes * 8U), is_signed(d, to)), kU32);
}

// The first value goes into the upper half.
void convert_pair(Decoder& d) {
    if (d.type(1) != kF32 || d.instruction().operands.size() != 3) d.refuse();
    const Rounding mode = take_rounding(d);
    const auto half = [&](size_t index) {
        const Slot single = unpack_float(d, d.arg(index, kF32), kF32);
        return pack_float(d, between_floats(d, single, d.type(), kF32, mode), d.type());
    };
    const Slot upper = half(1);
    d.result(join_halves(d, half(2), upper));
}

// In these two a NaN keeps its upper bits.
uint32_t bfloat_to_single(uint32_t bits) { return bits << 16; }
uint32_t bfloat_from_double(double value) {
    return std::isnan(value) ? to_bits(static_cast<float>(value)) >> 16 : double_to_bfloat(value);
}

void convert_rule(Decoder& d) {
    if (d.take("pack")) return pack_rule(d);
    const ptx::Type to = d.type(0), from = d.type(1);
    if (to.is_pair()) return convert_pair(d);
    if (from.is_pair() || d.instruction().operands.size() != 2) d.refuse();
    Slot value = d.arg(1, from);
    if (d.instruction().spelling() == "cvt.f32.bf16") return d.result(d.cold<bfloat_to_single>(value));
    if (!to.is_float() && !from.is_float()) return between_integers(d, value, to, from);

    if (from.is_float()) value = unpack_float(d, value, from);
    if (const int mode = d.take_one({"rni", "rzi", "rmi", "rpi"}); mode >= 0)
        value = with_float(
            from, [&]<class T>(T) { return d.cold<to_whole<T>>(value, d.constant(static_cast<uint32_t>(mode))); });
    if (!to.is_float()) {
        d.ignore({"sat"});
        const Slot nan_is_zero = d.constant(from.bytes < 8 && to.bytes < 8 ? 1 : 0);
        return d.result(with_float(from,
                                   [&]<class T>(T) {
                                       return d.cold<to_integer<T>>(value, d.constant(to.bytes * 8U), is_signed(d, to),
                                                                    nan_is_zero);
                                   }),
                        kU64);
    }

    const Rounding mode = take_rounding(d);
    value = from.is_float() ? between_floats(d, value, to, from, mode) : integer_to_float(d, value, to, from, mode);
    if (from.bytes == 2 && to == kF32) value = d.cold<canonical<float>>(value);
    value = from == kF64 && to.is_bfloat() ? d.cold<bfloat_from_double>(value) : pack_float(d, value, to);
    d.result(value);
}

}  // namespace

const Rules& convert_rules() {
    static const Rules rules = {{"mov", move_rule}, {"cvt", convert_rule}};
    return rules;
}

}  // namespace wb::cpu
