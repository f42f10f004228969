#include "launch/data/picture_decoder.hpp"

#include <stb_image.h>

namespace wb::launch {

DecodedPicture decode_picture(std::string_view bytes) {
    int width = 0, height = 0;
    stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                            static_cast<int>(bytes.size()), &width, &height, nullptr, STBI_rgb_alpha);
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height), {pixels, stbi_image_free}};
}

}  // namespace wb::launch
