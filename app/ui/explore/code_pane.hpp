// The kernel's code, to read and to edit.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_code_heading(ExploreContext& state);
// With the compiler's errors, the findings and the current line marked.
void draw_code(ExploreContext& state, float height);

}  // namespace wb::ui
