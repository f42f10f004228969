// The left pane: the kernel, its launch, what to try next, and its code.
#pragma once

#include "ui/explore/dimensions.hpp"

namespace wb::ui {

// The dimensions and the line of code that they make. `compact` keeps no room for a long line.
void draw_launch(ExploreContext& state, Dimensions& dimensions, bool compact);
void draw_launch_pane(ExploreContext& state, Dimensions& dimensions);

}  // namespace wb::ui
