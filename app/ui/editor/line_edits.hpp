// Edits that know about lines and indents. Those on "the selected lines" take the cursor's if nothing is selected.
#pragma once

#include "ui/editor/document.hpp"

namespace wb::ui {

void type_new_line(Document& document);       // indented as the line above, and once more after a {
void type_closing_brace(Document& document);  // alone on its line, it goes beneath the line that opened it

// Tab and Shift+Tab: moves the selected lines by one level, or types one.
void indent(Document& document);
void outdent(Document& document);

// Takes the // off the selected lines if all have one, and otherwise puts one on each.
void toggle_comment(Document& document);

// Swaps the selected lines with the line above or below.
void move_lines_up(Document& document);
void move_lines_down(Document& document);

}  // namespace wb::ui
