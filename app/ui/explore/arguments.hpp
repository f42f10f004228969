// The kernel's parameters and what each is given, behind one link.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_arguments_link(workbook::Workbook& book);

}  // namespace wb::ui
