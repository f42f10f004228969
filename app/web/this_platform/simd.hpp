// What the CPU engine needs of the processor's vector instructions, in WebAssembly. It has one set, of 128 bits, and no
// fused multiply-add. The desktop's file of this name describes each part.
#pragma once

#include <wasm_simd128.h>

#include <cstddef>
#include <cstdint>

#define WARPBOOK_AVX2 maybe_unused
#define WARPBOOK_AVX512 maybe_unused
#define WARPBOOK_CLONES maybe_unused
#define WARPBOOK_INDEPENDENT

namespace wb::simd {

inline constexpr bool kMayBeWider = false;
inline constexpr bool kHasFma = false;

inline bool has_avx2() { return false; }
inline bool has_avx512() { return false; }

inline uint32_t lanes_set(const uint32_t* row) {
    const auto eight = [&](int i) {
        return wasm_i16x8_narrow_i32x4(wasm_v128_load(row + i), wasm_v128_load(row + i + 4));
    };
    const auto sixteen = [&](int i) {
        return wasm_i8x16_bitmask(wasm_i8x16_ne(wasm_i8x16_narrow_i16x8(eight(i), eight(i + 8)), wasm_i8x16_splat(0)));
    };
    return sixteen(0) | sixteen(16) << 16;
}

// Only code for AVX-512 names these, and none is made here.
void permute_row(const std::byte* row, uint32_t start, const uint32_t* offsets, uint32_t* values);
template <class Word, Word Step>
bool halves_rise_by(const Word* at);

}  // namespace wb::simd
