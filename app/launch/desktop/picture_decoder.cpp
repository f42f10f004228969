#include "launch/data/picture_decoder.hpp"

#include <plutovg.h>

namespace wb::launch {

DecodedPicture decode_picture(std::string_view bytes) {
    const std::shared_ptr<plutovg_surface_t> surface(
        plutovg_surface_load_from_image_data(bytes.data(), static_cast<int>(bytes.size())), plutovg_surface_destroy);
    if (!surface) return {};
    const int width = plutovg_surface_get_width(surface.get()), height = plutovg_surface_get_height(surface.get());
    unsigned char* pixels = plutovg_surface_get_data(surface.get());
    plutovg_convert_argb_to_rgba(pixels, pixels, width, height, plutovg_surface_get_stride(surface.get()));
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height), {surface, pixels}};
}

}  // namespace wb::launch
