// All about the cell, thread or block that is pointed at, and the variables of the thread that is followed.
// It takes fewer lines in a wide pane.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_inspector(ExploreContext& state);

}  // namespace wb::ui
