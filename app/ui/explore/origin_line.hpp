// One quiet line that says where the launch came from, unless it came with the code.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

std::string origin_sentence(const workbook::Workbook& book);  // empty if there is nothing to say
void draw_origin_line(ExploreContext& state);

}  // namespace wb::ui
