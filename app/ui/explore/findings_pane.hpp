// The top of the right pane: what went wrong, what was printed, and what the GPU did.
#pragma once

#include "ui/errors/problem_cards.hpp"
#include "ui/explore/explore_context.hpp"

namespace wb::ui {

// The findings say less where they would otherwise end below `bottom` in this pane.
void draw_findings(ExploreContext& state, float bottom);

// With no picture to keep, the grid pane has the room for the compiler's messages.
bool stage_has_messages(const ExploreContext& state);
void draw_compiler_messages(ExploreContext& state, Verbosity verbosity);

}  // namespace wb::ui
