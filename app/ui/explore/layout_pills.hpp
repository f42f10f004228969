// The pills that choose between all memory, one array and rounds, what stands in the cells, and what to compare with.
// None is drawn where there is no choice to make, so an ID kernel has none.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

void draw_layout_pills(ExploreContext& state);
void choose_next_layout(workbook::Viewer& viewer);
void choose_next_content(workbook::Viewer& viewer);
// Both stay on the line of the control before them if they fit there.
void draw_reference_pill(ExploreContext& state);
void draw_direction_pills(workbook::Viewer& viewer);

}  // namespace wb::ui
