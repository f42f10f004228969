// The seam for decoding PNG and JPEG: PlutoVG on the desktop, and in a browser stb_image, which PlutoVG has inside.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace wb::launch {

struct DecodedPicture {
    uint32_t width = 0, height = 0;
    std::shared_ptr<const uint8_t> rgba;  // row by row; null if the file cannot be decoded
};

DecodedPicture decode_picture(std::string_view bytes);

}  // namespace wb::launch
