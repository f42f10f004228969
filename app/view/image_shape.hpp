// Whether a buffer can be seen as an image, and how its cells then make pixels.
#pragma once

#include "launch/launcher.hpp"

namespace wb::view {

struct ImageShape {
    uint32_t width = 0, height = 0;
    uint32_t channels = 1;  // cells in a pixel: grey; red, green and blue; or those and opacity
    // It holds a picture, or has as many pixels as one that the launch was given. An image is then the view to open
    // with.
    bool is_picture = false;

    bool operator==(const ImageShape&) const = default;
};

// `buffer` may be any memory of the launch, a shared array included.
std::optional<ImageShape> image_shape(const launch::LaunchResult& result, const BufferSpec& buffer);

}  // namespace wb::view
