// Working on 32 lanes at once. Handlers are plain loops of fixed length, which the compiler turns into vector code;
// `for_simd` makes one copy for each instruction set, so that one binary runs on any x86-64. WebAssembly has only
// the first, whose vectors have 128 bits as SSE2's do.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "engine/cpu/program.hpp"
#include "this_platform/simd.hpp"

namespace wb::cpu {

template <class T>
using Lanes = std::array<T, kWarpSize>;
inline constexpr uint32_t kAllLanes = UINT32_MAX;

inline constexpr Lanes<uint32_t> kLaneBit = [] {
    Lanes<uint32_t> bits{};
    for (unsigned lane = 0; lane < kWarpSize; ++lane) bits[lane] = 1U << lane;
    return bits;
}();

inline unsigned first_lane(uint32_t mask) { return static_cast<unsigned>(std::countr_zero(mask)); }

template <class Body>
void for_lanes(uint32_t mask, Body&& body) {
    for (; mask != 0; mask &= mask - 1) body(first_lane(mask));
}

template <class Test>
uint32_t lanes_where(Test&& test) {
    uint32_t mask = 0;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) mask |= (0U - static_cast<uint32_t>(test(lane))) & kLaneBit[lane];
    return mask;
}

// How a value of type T is held in a slot.
template <class T>
using Bits = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

template <class T>
T from_bits(Bits<T> bits) {
    if constexpr (std::is_floating_point_v<T>)
        return std::bit_cast<T>(bits);
    else
        return static_cast<T>(bits);
}

template <class T>
Bits<T> to_bits(T value) {
    if constexpr (std::is_floating_point_v<T>)
        return std::bit_cast<Bits<T>>(value);
    else
        return static_cast<Bits<T>>(value);  // NOLINT(bugprone-signed-char-misuse): narrow values extend their sign
}

template <Handler H>
[[gnu::flatten]] void on_sse2(Warp& warp, const Op& op) {
    H(warp, op);
}
template <Handler H>
[[gnu::flatten, WARPBOOK_AVX2]] void on_avx2(Warp& warp, const Op& op) {
    H(warp, op);
}
template <Handler H>
[[gnu::flatten, WARPBOOK_AVX512]] void on_avx512(Warp& warp, const Op& op) {
    H(warp, op);
}

template <Handler H>
Handler for_simd(Simd simd) {
    if constexpr (simd::kMayBeWider) {
        if (simd != Simd::Sse2) return simd == Simd::Avx512 ? on_avx512<H> : on_avx2<H>;
    }
    return on_sse2<H>;
}

}  // namespace wb::cpu
