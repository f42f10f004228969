// A texture object, as the kernels of a whole program see it. Its texels lie in one of the launch's buffers.
#pragma once

#include <array>
#include <cstdint>

namespace wb {

struct TexelFormat {
    enum class Kind : uint8_t { Signed, Unsigned, Float };  // in the order of cudaChannelFormatKind

    Kind kind = Kind::Float;
    uint32_t channels = 1, channel_bytes = 4;

    uint32_t bytes() const { return channels * channel_bytes; }
    bool operator==(const TexelFormat&) const = default;
    void serialize(auto& a) { a(kind, channels, channel_bytes); }
};

enum class AddressMode : uint8_t { Wrap, Clamp, Mirror, Border };  // in the order of cudaTextureAddressMode

struct Texture {
    uint64_t address = 0, pitch = 0;
    uint32_t width = 0, height = 1;
    TexelFormat format;
    bool linear_memory = false;  // tex1Dfetch reads only such a texture, and tex1D and tex2D only the others
    bool filters = false, normalized_coordinates = false, normalized_values = false;
    std::array<AddressMode, 2> modes{};
    std::array<uint32_t, 4> border{};  // each channel as a texel would hold it

    bool gives_floats() const { return normalized_values || format.kind == TexelFormat::Kind::Float; }
    bool operator==(const Texture&) const = default;
    void serialize(auto& a) {
        a(address, pitch, width, height, format, linear_memory, filters, normalized_coordinates, normalized_values,
          modes, border);
    }
};

}  // namespace wb
