// The kernel's code, to read and to edit, with its breakpoints and the values of the thread that is followed.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

// With the compiler's errors, the current line and perhaps the launch's findings marked.
enum class Findings : uint8_t { Marked, Unmarked };
void draw_code(ExploreContext& state, float height, Findings findings = Findings::Marked);

}  // namespace wb::ui
