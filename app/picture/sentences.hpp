// What the window and the exported pictures both say of a launch. Words between ** are stressed.
#pragma once

#include <string>

#include "workbook/sheet.hpp"

namespace wb::picture {

// What happened. `sheet` is null if the launch has no memory to show.
std::string headline(const workbook::Outcome& outcome, const workbook::Sheet* sheet);
// Of a cell that no thread has written, or in a sheet of reads has read.
std::string why_untouched(const workbook::Sheet& sheet, size_t cell);

}  // namespace wb::picture
