// The row above the code: what the code is, and the links that open and save it.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_code_heading(ExploreContext& state);

}  // namespace wb::ui
