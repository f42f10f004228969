#include "engine/cpu/decode/rounding.hpp"

#include <algorithm>
#include <utility>

namespace wb::cpu {
namespace {

__extension__ using Significand = unsigned __int128;

// significand * 2^exponent. Where bits were lost below the last one, that one is set.
struct Unrounded {
    bool negative = false;
    Significand significand = 0;
    int exponent = 0;

    int width() const {
        const auto high = static_cast<uint64_t>(significand >> 64), low = static_cast<uint64_t>(significand);
        return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(low);
    }
    void move_to(int new_exponent) {
        const int shift = std::min(new_exponent - std::exchange(exponent, new_exponent), 127);
        if (shift <= 0)
            significand <<= -shift;
        else
            significand = significand >> shift | (significand << (128 - shift) != 0 ? 1 : 0);
    }
    void widen_to(int bits) { move_to(exponent + width() - bits); }
};

bool is_ordinary(double value) { return std::isfinite(value) && value != 0; }

// With a significand of 53 bits, for an ordinary number.
Unrounded unrounded(double value) {
    int exponent = 0;
    const double fraction = std::frexp(std::fabs(value), &exponent);
    return {value < 0, static_cast<uint64_t>(fraction * 0x1p53), exponent - 53};
}

double round_unrounded(FloatFormat format, Unrounded value, Rounding mode) {
    const int last_place = std::max(value.exponent + value.width() - 1, format.least_exponent) - format.fraction_bits;
    value.move_to(last_place - 2);  // which leaves a bit for a half, and one for anything less
    const auto bits = static_cast<uint64_t>(value.significand);
    const uint64_t kept = bits >> 2, rest = bits & 3;
    const bool away = mode == (value.negative ? Rounding::Down : Rounding::Up);
    const bool goes_up = mode == Rounding::Nearest ? rest + kept % 2 > 2 : away && rest != 0;
    double result = std::ldexp(static_cast<double>(kept + (goes_up ? 1 : 0)), last_place);
    if (const double largest = std::ldexp(2 - std::ldexp(1.0, -format.fraction_bits), format.greatest_exponent);
        result > largest)
        result = mode == Rounding::Nearest || away ? double{INFINITY} : largest;
    return value.negative ? -result : result;
}

}  // namespace

double rounded_fma(double a, double b, double c, Rounding mode) {
    const double sign = mode == Rounding::Down ? -1 : 1;  // for the sign of a zero, as with floats
    if (!is_ordinary(a) || !is_ordinary(b) || !std::isfinite(c)) return sign * std::fma(sign * a, b, sign * c);
    const Unrounded x = unrounded(a), y = unrounded(b);
    Unrounded large{x.negative != y.negative, x.significand * y.significand, x.exponent + y.exponent};
    if (c == 0) return round_unrounded(kDoubleFormat, large, mode);
    // Both then end in zeros, so bits are lost only from a term that is too small to cancel much of the other.
    Unrounded small = unrounded(c);
    large.widen_to(126);
    small.widen_to(126);
    if (std::pair(large.exponent, large.significand) < std::pair(small.exponent, small.significand))
        std::swap(large, small);
    small.move_to(large.exponent);
    large.significand += large.negative == small.negative ? small.significand : -small.significand;
    return large.significand == 0 ? sign * 0 : round_unrounded(kDoubleFormat, large, mode);
}

double rounded_quotient(double a, double b, Rounding mode) {
    if (!is_ordinary(a) || !is_ordinary(b)) return a / b;
    Unrounded x = unrounded(a);
    const Unrounded y = unrounded(b);
    x.widen_to(120);
    const Significand quotient = x.significand / y.significand | (x.significand % y.significand != 0 ? 1 : 0);
    return round_unrounded(kDoubleFormat, {x.negative != y.negative, quotient, x.exponent - y.exponent}, mode);
}

double rounded_root(double a, Rounding mode) {
    const double nearest = std::sqrt(a);
    if (!is_ordinary(nearest) || mode == Rounding::Nearest) return nearest;
    // Rounded down, the difference keeps its sign however small it is, and so it does rounded up.
    if (mode == Rounding::Up)
        return rounded_fma(nearest, nearest, -a, Rounding::Down) < 0 ? std::nextafter(nearest, INFINITY) : nearest;
    return rounded_fma(nearest, nearest, -a, Rounding::Up) > 0 ? std::nextafter(nearest, 0.0) : nearest;
}

double round_to(FloatFormat format, double value, Rounding mode) {
    return is_ordinary(value) ? round_unrounded(format, unrounded(value), mode) : value;
}

double round_integer_to(FloatFormat format, uint64_t value, bool is_signed, Rounding mode) {
    const bool negative = is_signed && static_cast<int64_t>(value) < 0;
    return value == 0 ? 0 : round_unrounded(format, {negative, negative ? 0 - value : value, 0}, mode);
}

// With a half's bits in a double's places, the exponent lacks only the difference of the two biases.
double half_to_double(uint16_t bits) {
    const uint64_t moved = uint64_t{bits & 0x8000U} << 48 | uint64_t{bits & 0x7fffU} << 42;
    if ((bits & 0x7c00) != 0x7c00) return std::bit_cast<double>(moved) * 0x1p1008;
    return std::bit_cast<double>(moved | uint64_t{(bits & 0x3ff) == 0 ? 0x7ff0U : 0x7ff8U} << 48);
}

uint16_t double_to_half(double value) {
    if (std::isnan(value)) return 0x7fff;
    const auto bits = std::bit_cast<uint64_t>(round_to(kHalfFormat, value, Rounding::Nearest) * 0x1p-1008);
    return static_cast<uint16_t>((bits >> 48 & 0x8000) | (bits >> 42 & 0x7fff));
}

double bfloat_to_double(uint16_t bits) { return std::bit_cast<float>(uint32_t{bits} << 16); }

uint16_t double_to_bfloat(double value) {
    if (std::isnan(value)) return 0x7fff;
    return static_cast<uint16_t>(
        std::bit_cast<uint32_t>(static_cast<float>(round_to(kBFloatFormat, value, Rounding::Nearest))) >> 16);
}

}  // namespace wb::cpu
