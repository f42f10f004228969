// A recorded run of a host lesson's program, where the desktop shows the learner's own run.
#pragma once

#include "course/recorded_runs.hpp"
#include "ui/editor/editor.hpp"

namespace wb::ui {

std::string headline_of(const course::RecordedRun& run);
// Returns the line of a call that was clicked, or 0.
uint32_t draw_recorded_run(const course::RecordedRun& run, const ImRect& box);
void draw_program_output(Editor& editor, const std::string& output);

}  // namespace wb::ui
