// PTX's four rounding modes, in software: WebAssembly can only round to nearest, and has no half precision.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace wb::cpu {

// NOLINTNEXTLINE(performance-enum-size): handlers read it from a 32-bit slot
enum class Rounding : uint32_t { Nearest, TowardZero, Down, Up };  // .rn, .rz, .rm and .rp

// a * b + c, where the product is exact in a double, as that of two floats is. An inexact sum is given an odd last bit,
// so that rounding it again to a narrower type gives what one rounding would have.
inline double fused_to_odd(double a, double b, double c) {
    const double product = a * b, sum = product + c, part = sum - product;
    const double error = (product - (sum - part)) + (c - part);  // NaN if the sum is not finite
    const auto inexact = static_cast<uint64_t>(std::fabs(error) > 0);
    const uint64_t went_away = (std::bit_cast<uint64_t>(error) ^ std::bit_cast<uint64_t>(sum)) >> 63;
    return std::bit_cast<double>((std::bit_cast<uint64_t>(sum) - (went_away & inexact)) | inexact);
}

// These two are in NVIDIA's expf, so they have no branches.
inline float round_to_single(double value, Rounding mode) {
    const auto nearest = static_cast<float>(value);
    const double rounded = std::fabs(double{nearest}), exact = std::fabs(value);
    const bool away = mode == (value < 0 ? Rounding::Down : Rounding::Up);
    const int32_t step = mode == Rounding::Nearest ? 0 : away ? int32_t{rounded < exact} : -int32_t{rounded > exact};
    return std::bit_cast<float>(std::bit_cast<int32_t>(nearest) + step);
}
// Terms that cancel give -0 when rounding down. The negated sum, negated again, has that sign.
inline float rounded_fma(float a, float b, float c, Rounding mode) {
    const double sign = mode == Rounding::Down ? -1 : 1;
    return round_to_single(sign * fused_to_odd(sign * a, b, sign * c), mode);
}

// A quotient or a root of floats that is not a float is too far from one to become one as a double.
inline float rounded_quotient(float a, float b, Rounding mode) { return round_to_single(double{a} / b, mode); }
inline float rounded_root(float a, Rounding mode) { return round_to_single(std::sqrt(double{a}), mode); }

double rounded_fma(double a, double b, double c, Rounding mode);
double rounded_quotient(double a, double b, Rounding mode);
double rounded_root(double a, Rounding mode);

// A binary format, with the exponents of its smallest normal number and of its largest number.
struct FloatFormat {
    int fraction_bits = 0, least_exponent = 0, greatest_exponent = 0;
};
inline constexpr FloatFormat kHalfFormat{10, -14, 15}, kBFloatFormat{7, -126, 127}, kSingleFormat{23, -126, 127},
    kDoubleFormat{52, -1022, 1023};

// The number of that format, as a double.
double round_to(FloatFormat format, double value, Rounding mode);
double round_integer_to(FloatFormat format, uint64_t value, bool is_signed, Rounding mode);

double half_to_double(uint16_t bits);
double bfloat_to_double(uint16_t bits);
uint16_t double_to_half(double value);  // to nearest
uint16_t double_to_bfloat(double value);

}  // namespace wb::cpu
