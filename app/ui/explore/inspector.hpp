// All about the cell, thread or block that is pointed at.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_inspector(ExploreContext& state);

}  // namespace wb::ui
