// The dialog that lists every key.
#pragma once

namespace wb::ui {

void draw_shortcuts_dialog(bool& open);

}  // namespace wb::ui
