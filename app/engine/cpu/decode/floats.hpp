// What the rules for floating point share. Halves and bfloats are computed as doubles and rounded once at the end.
#pragma once

#include <cmath>

#include "engine/cpu/decode/decoder.hpp"
#include "engine/cpu/decode/rounding.hpp"

namespace wb::cpu {

// The GPU's single-precision instructions give one NaN only.
template <class T>
T canonical(T value) {
    if constexpr (sizeof(T) == 4)
        return std::isnan(value) ? std::bit_cast<float>(0x7fffffff) : value;
    else
        return value;
}

template <class T>
T flush(T value) {
    return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(T{0}, value) : value;
}

Rounding take_rounding(Decoder& d);  // the instruction's .rn, .rz, .rm or .rp
inline Slot rounding_slot(Decoder& d, Rounding mode) { return d.constant(static_cast<uint32_t>(mode)); }

// A value of `type` as the float or double that it is computed with, with the instruction's .ftz.
// `upper` chooses one of a pair of halves.
Slot unpack_float(Decoder& d, Slot value, ptx::Type type, bool upper = false);
// The reverse, with .ftz, .sat and .relu. A half or a bfloat is rounded to nearest.
Slot pack_float(Decoder& d, Slot value, ptx::Type type);
Slot join_halves(Decoder& d, Slot lower, Slot upper);

// Calls `body` with a zero of the type that `type` is computed with.
template <class Body>
Slot with_float(ptx::Type type, Body&& body) {
    return type == kF32 ? body(float{}) : body(double{});
}

}  // namespace wb::cpu
