// The pictures of one warp in the window. Each takes the next strip of the pane.
#pragma once

#include "picture/counter_picture.hpp"

namespace wb::ui {

void draw_lanes(const Shape& shape, const replay::Step& step, float height);
// With its heading and its explanation.
void draw_counter(const picture::CounterPicture& counter);

}  // namespace wb::ui
