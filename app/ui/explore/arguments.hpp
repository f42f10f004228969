// The Data panel: the kernel's parameters and what each is given, behind one link.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

float data_link_width();
void draw_data_link(ExploreContext& state);

}  // namespace wb::ui
