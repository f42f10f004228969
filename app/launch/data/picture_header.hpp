// What a PNG or JPEG file says before its pixels, so that one past the limits is refused without being decoded.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace wb::launch {

struct PictureHeader {
    uint32_t width = 0, height = 0;  // 0 if the file is damaged or cut off
    uint32_t orientation = 1;        // as EXIF numbers the eight ways to hold a camera
};

// Nothing if it is neither kind of file.
std::optional<PictureHeader> picture_header(std::string_view bytes);

}  // namespace wb::launch
