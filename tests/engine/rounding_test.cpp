// The software's rounding against the processor's own.
#include "engine/cpu/decode/rounding.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cfenv>
#include <random>

namespace wb::test {
namespace {

using cpu::Rounding;

// Edge values, any bits at all, and numbers with few digits and like exponents, which cancel and tie.
template <class T>
T awkward_number(std::mt19937_64& random) {
    using Limits = std::numeric_limits<T>;
    const std::array<T, 7> edges = {0, 1, 3, Limits::max(), Limits::min(), Limits::denorm_min(), Limits::infinity()};
    const T sign = random() % 2 == 0 ? 1 : -1;
    const uint64_t kind = random() % 4, bits = random();
    if (kind == 0) return sign * edges[bits % edges.size()];
    if (kind == 1) return std::bit_cast<T>(static_cast<std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>(bits));
    return sign * std::ldexp(static_cast<T>(bits >> random() % 64), -static_cast<int>(random() % 64));
}

// `expected` reads volatile operands, so the compiler cannot work it out in another mode.
bool agrees(auto found, Rounding mode, auto expected) {
    constexpr std::array kModes = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    std::fesetround(kModes[static_cast<size_t>(mode)]);
    const volatile auto wanted = static_cast<decltype(found)>(expected());
    std::fesetround(FE_TONEAREST);
    return std::isnan(wanted) ? std::isnan(found) : found == wanted && std::signbit(found) == std::signbit(wanted);
}

TEST_CASE_TEMPLATE("products, sums, quotients and roots are rounded as the processor does it", T, float, double) {
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases in every run
    for (int i = 0; i < 200'000; ++i) {
        const auto mode = static_cast<Rounding>(i % 4);
        const volatile T a = awkward_number<T>(random), b = awkward_number<T>(random),
                         c = i % 5 == 0 ? -(a * b) : awkward_number<T>(random);
        INFO(i);
        REQUIRE(agrees(cpu::rounded_fma(a, b, c, mode), mode, [&] { return std::fma(a, b, c); }));
        REQUIRE(agrees(cpu::rounded_quotient(a, b, mode), mode, [&] { return a / b; }));
        REQUIRE(agrees(cpu::rounded_root(a, mode), mode, [&] { return std::sqrt(a); }));
    }
}

TEST_CASE("conversions are rounded as the processor does it") {
    __extension__ using Half = _Float16;
    std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed): the same cases in every run
    for (int i = 0; i < 200'000; ++i) {
        const auto mode = static_cast<Rounding>(i % 4);
        const volatile auto real = awkward_number<double>(random);
        const volatile int64_t whole = static_cast<int64_t>(random()) >> random() % 64;
        const auto bits = static_cast<uint64_t>(whole);
        INFO(i);
        REQUIRE(agrees(cpu::round_to_single(real, mode), mode, [&] { return real; }));
        REQUIRE(agrees(cpu::round_to(cpu::kHalfFormat, real, mode), mode, [&] { return static_cast<Half>(real); }));
        REQUIRE(agrees(cpu::round_integer_to(cpu::kDoubleFormat, bits, true, mode), mode, [&] { return whole; }));
        REQUIRE(agrees(cpu::round_integer_to(cpu::kSingleFormat, bits, false, mode), mode,
                       [&] { return static_cast<float>(static_cast<uint64_t>(whole)); }));
    }
    for (uint32_t each = 0; each <= UINT16_MAX; ++each) {
        const auto bits = static_cast<uint16_t>(each);
        const double value = cpu::half_to_double(bits);
        REQUIRE(agrees(value, Rounding::Nearest, [&] { return std::bit_cast<Half>(bits); }));
        REQUIRE(cpu::double_to_half(value) == (std::isnan(value) ? 0x7fff : bits));
    }
}

}  // namespace
}  // namespace wb::test
