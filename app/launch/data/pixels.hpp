// A picture as bytes: upright, of a size that can be traced, and with no more channels than it needs.
#pragma once

#include <array>
#include <string>

#include "trace/launch.hpp"

namespace wb::launch {

inline constexpr uint32_t kMaxPictureBytes = 32 << 20;
inline constexpr uint32_t kMaxDecodedPixels = 52'000'000;  // a phone's largest photos have 50 million
inline constexpr uint32_t kMaxPixels = 1 << 20;            // a larger picture is scaled down

struct Pixels {
    uint32_t width = 0, height = 0;
    uint32_t channels = 0;  // 1, 3 or 4
    std::string bytes;      // row by row

    size_t count() const { return size_t{width} * height; }
    std::array<uint8_t, 4> rgba(size_t pixel) const;
    bool operator==(const Pixels&) const = default;
};

struct ReadPicture {
    Pixels pixels;
    uint32_t shrunk_by = 1;
};

// From a PNG or JPEG file. Throws InputError, which gives `name`.
ReadPicture read_picture(std::string_view bytes, const std::string& name);

Pixels halved(const Pixels& pixels);

// From 0 to 255, or for floats and doubles from 0 to 1. Without a fourth channel, what is transparent shows white.
Bytes picture_cells(const Pixels& pixels, uint32_t channels, Scalar type);

}  // namespace wb::launch
