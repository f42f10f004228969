// The dialog that lists every key.
#pragma once

#include "ui/backend/backend.hpp"

namespace wb::ui {

void draw_shortcuts_dialog(bool& open, const Backend& backend);

}  // namespace wb::ui
