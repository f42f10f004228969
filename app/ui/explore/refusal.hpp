// What is shown over the last good picture, dimmed, when a launch did not run.
#pragma once

#include <imgui_internal.h>

#include "ui/explore/bench.hpp"

namespace wb::ui {

void draw_refusal(Bench& bench, const workbook::Outcome& outcome, const ImRect& box);

}  // namespace wb::ui
