// What is shown over the last good picture, dimmed, when a launch did not run.
#pragma once

#include <imgui_internal.h>

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_refusal(ExploreContext& state, const launch::LaunchResult& result, const ImRect& box);

}  // namespace wb::ui
