// The arithmetic of a texture unit: which texels a read blends, and how. docs/libraries.md says how it was checked.
//
// A coordinate becomes a fixed-point number with 8 bits after the point, so there are 256 steps from one texel's centre
// to the next. The four weights of a 2D read are whole 256ths too, and add up to exactly 1.
#pragma once

#include "trace/texture.hpp"

namespace wb::cpu {

struct Tap {
    static constexpr uint64_t kBorder = UINT64_MAX;

    uint64_t offset = kBorder;  // of the texel, in bytes
    int32_t weight = 0;         // in 256ths; a texel with none is not read
};
using Taps = std::array<Tap, 4>;

Tap tap_at_index(const Texture& texture, int32_t index);
Tap nearest_tap(const Texture& texture, float x, float y);
Taps filter_taps(const Texture& texture, float x, float y);

// From a channel as a texel holds it, to the 32 bits that the kernel gets.
uint32_t convert_channel(const Texture& texture, uint32_t stored);
uint32_t blend_channel(const Texture& texture, const Taps& taps, const std::array<uint32_t, 4>& stored);

// The reverse, for a channel of cudaTextureDesc::borderColor.
uint32_t stored_border(const Texture& texture, float value);

}  // namespace wb::cpu
