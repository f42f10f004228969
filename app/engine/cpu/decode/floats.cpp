#include "engine/cpu/decode/floats.hpp"

namespace wb::cpu {
namespace {

uint16_t flush_half(uint16_t bits) { return (bits & 0x7c00) == 0 ? bits & 0x8000 : bits; }
uint16_t flush_bfloat(uint16_t bits) { return (bits & 0x7f80) == 0 ? bits & 0x8000 : bits; }
uint16_t upper_half(uint32_t pair) { return static_cast<uint16_t>(pair >> 16); }
uint32_t pair_of(uint16_t lower, uint16_t upper) { return uint32_t{upper} << 16 | lower; }

template <class T>
T saturate(T value) {
    return value > 0 ? std::min(value, T{1}) : T{0};
}

double rectify(double value) { return value <= 0 ? 0 : value; }

// In a conversion, .ftz is about single precision alone.
Slot flushed(Decoder& d, Slot value, ptx::Type type) {
    if (!d.take("ftz")) return value;
    if (type == kF32) return d.cold<flush<float>>(value);
    if (d.instruction().opcode == "cvt") return value;
    if (type.is_bfloat()) return d.cold<flush_bfloat>(value);
    return type == kF64 ? d.cold<flush<double>>(value) : d.cold<flush_half>(value);
}

}  // namespace

Rounding take_rounding(Decoder& d) { return static_cast<Rounding>(std::max(d.take_one({"rn", "rz", "rm", "rp"}), 0)); }

Slot unpack_float(Decoder& d, Slot value, ptx::Type type, bool upper) {
    value = flushed(d, upper ? d.cold<upper_half>(value) : value, type);
    if (type == kF32 || type == kF64) return value;
    return type.is_bfloat() ? d.cold<bfloat_to_double>(value) : d.cold<half_to_double>(value);
}

Slot pack_float(Decoder& d, Slot value, ptx::Type type) {
    if (d.take("sat")) value = with_float(type, [&]<class T>(T) { return d.cold<saturate<T>>(value); });
    if (type == kF32 || type == kF64) return flushed(d, value, type);
    if (d.take("relu")) value = d.cold<rectify>(value);
    return flushed(d, type.is_bfloat() ? d.cold<double_to_bfloat>(value) : d.cold<double_to_half>(value), type);
}

Slot join_halves(Decoder& d, Slot lower, Slot upper) { return d.cold<pair_of>(lower, upper); }

}  // namespace wb::cpu
