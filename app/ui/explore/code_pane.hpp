// The kernel's code, to read and to edit.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

// With the compiler's errors, the current line and perhaps the launch's findings marked.
enum class Findings : uint8_t { Marked, Unmarked };
void draw_code(ExploreContext& state, float height, Findings findings = Findings::Marked);

}  // namespace wb::ui
