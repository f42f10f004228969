// A teacher's list of launches: to go to one, and to name, move or remove it.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_list(ExploreContext& state);

}  // namespace wb::ui
