// The variables of the thread that is followed, in a table across the other threads of its warp.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

bool has_variables_to_show(ExploreContext& state);
// At the cursor, with as many threads as fit in the width that is left.
void draw_variables(ExploreContext& state);

}  // namespace wb::ui
