// What the window's inspector and debugger say of a slide's pin, and of its moment on the timeline.
#pragma once

#include "export/launched_slide.hpp"

namespace wb::exporting {

// Gives a slide that has a memory view its highlight, indices, variables and moment. A pin that the launch does not
// have counts as none.
void follow_thread(LaunchedSlide& shown, const launch::DebugRun& debug_run);

struct Formula {
    size_t depth = 0;
    std::string names, numbers;  // "row = y + 1" and " = 2 + 1 = 3"
};

std::string caption_of(const LaunchedSlide& shown, const LaunchedSlide::Index& index);
// The index in the learner's names, and then each of those down to the built-ins.
std::vector<Formula> formulas_of(const replay::IndexDerivation& derivation);
std::string caption_of(const LaunchedSlide& shown, const replay::ThreadVariables& variables);

}  // namespace wb::exporting
