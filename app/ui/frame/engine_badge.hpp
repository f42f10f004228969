// The badge that says which engine made the picture. A click gives the reason, or the choice.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

float engine_badge_width(const ExploreContext& state);
void draw_engine_badge(ExploreContext& state);

}  // namespace wb::ui
