// The middle of My program: how the run stands, and its calls from top to bottom between a host and a device column.
#pragma once

#include "ui/program/program_state.hpp"

namespace wb::ui {

// `record` is null before the first run.
void draw_call_timeline(ProgramState& state, const program::RunRecord* record, const ImRect& box);

}  // namespace wb::ui
