// What the CPU engine needs of the processor's vector instructions, on x86-64. A row is a warp's 32 words.
#pragma once

#include <immintrin.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

// Attributes for a function that is compiled for a wider instruction set, or once for each.
#define WARPBOOK_AVX2 gnu::target("avx2,fma,bmi,bmi2,popcnt")
#define WARPBOOK_AVX512 gnu::target("avx512f,avx512dq,avx512bw,avx512vl,fma,bmi,bmi2,popcnt")
#define WARPBOOK_CLONES gnu::target_clones("avx2", "default")
// Before a loop whose turns do not depend on each other.
#ifdef __clang__
#define WARPBOOK_INDEPENDENT
#else
#define WARPBOOK_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace wb::simd {

inline constexpr bool kMayBeWider = true;  // than 128 bits
inline constexpr bool kHasFma = true;      // if only in the C library

inline bool has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
}
inline bool has_avx512() {
    return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl");
}

// A bit for each word that is not 0. A compiler does not find these instructions by itself.
inline uint32_t lanes_set(const uint32_t* row) {
    const auto* four = reinterpret_cast<const __m128i*>(row);
    const auto zeros = [&](int i) {
        const __m128i bytes =
            _mm_packs_epi16(_mm_packs_epi32(four[i], four[i + 1]), _mm_packs_epi32(four[i + 2], four[i + 3]));
        return static_cast<uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())));
    };
    return ~(zeros(0) | zeros(4) << 16);
}

// The words at 32 offsets that all lie within the row which begins at offset `start`. It needs AVX-512.
[[gnu::target("avx512f")]] inline void permute_row(const std::byte* row, uint32_t start, const uint32_t* offsets,
                                                   uint32_t* values) {
    using Sixteen = uint32_t __attribute__((vector_size(64)));
    for (size_t lane = 0; lane < 32; lane += 16) {
        const Sixteen words = (Sixteen(_mm512_loadu_si512(offsets + lane)) - start) / 4;
        _mm512_storeu_si512(values + lane, _mm512_permutex2var_epi32(_mm512_loadu_si512(row), __m512i(words),
                                                                     _mm512_loadu_si512(row + 64)));
    }
}

// Whether each half of 32 addresses rises by `Step` from one to the next. It needs AVX-512.
template <class Word, Word Step>
[[gnu::target("avx512f")]] bool halves_rise_by(const Word* at) {
    constexpr size_t kWide = 64 / sizeof(Word);
    // In a table, since the compiler would otherwise put each vector together word by word.
    static constexpr auto kRises = [] {
        std::array<Word, 16> rises{};
        for (size_t lane = 0; lane < rises.size(); ++lane) rises[lane] = static_cast<Word>(lane) * Step;
        return rises;
    }();
    __m512i astray = _mm512_setzero_si512();
    for (size_t lane = 0; lane < 32; lane += kWide) {
        Word wanted [[gnu::vector_size(64)]];
        std::memcpy(&wanted, &kRises[lane % 16], sizeof wanted);
        astray |= _mm512_loadu_si512(at + lane) ^ __m512i(wanted + at[lane / 16 * 16]);
    }
    return _mm512_test_epi32_mask(astray, astray) == 0;
}

}  // namespace wb::simd
