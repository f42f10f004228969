// What a view shows in the place of a replay that it does not have.
#pragma once

#include "workbook/workbook.hpp"

namespace wb::ui {

// That the replay is on its way if `error` is empty. Otherwise why it failed, and a way to try again.
void draw_replay_status(workbook::Workbook& book, const std::string& error);

}  // namespace wb::ui
