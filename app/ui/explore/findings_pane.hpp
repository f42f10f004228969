// The top of the right pane: what went wrong, what was printed, and what the GPU did.
#pragma once

#include "ui/explore/bench.hpp"
#include "ui/problem_cards.hpp"

namespace wb::ui {

// The findings say less where they would otherwise end below `bottom` in this pane.
void draw_findings(Bench& bench, float bottom);

// With no picture to keep, the stage has the room for the compiler's messages.
bool stage_has_messages(const Bench& bench);
void draw_compiler_messages(Bench& bench, Wording wording);

}  // namespace wb::ui
