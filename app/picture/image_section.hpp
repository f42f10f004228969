// A buffer drawn as a grey or RGB image. An item is a pixel, and it stands for all the cells of that pixel.
#pragma once

#include "picture/colouring.hpp"
#include "view/image_shape.hpp"

namespace wb::picture {

// `shape` must be that of the colouring's memory. With `overlay`, each pixel is tinted as the colouring has its cells.
// The section lies at 0, 0 with no numbers along its sides, and its caption says which values are black and white.
Section image_section(const ColouringPointer& colouring, view::ImageShape shape, bool overlay);

}  // namespace wb::picture
