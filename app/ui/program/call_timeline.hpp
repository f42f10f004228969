// The middle of My program: how the run stands, and its calls from top to bottom between a host and a device column.
#pragma once

#include "ui/program/program_state.hpp"

namespace wb::ui {

// The columns' names, and the calls in the rest of this pane. `reveal` scrolls to the step whose number is `selected`.
// Returns the one that was clicked, if any.
const program::Step* draw_calls(const program::RunRecord& record, uint64_t selected, bool reveal);
float height_of_calls(const program::RunRecord& record);

// `record` is null before the first run.
void draw_call_timeline(ProgramState& state, const program::RunRecord* record, const ImRect& box);

}  // namespace wb::ui
