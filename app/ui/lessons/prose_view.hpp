// A lesson's text on screen.
#pragma once

#include <string>

#include "course/prose.hpp"
#include "ui/kit/style.hpp"

namespace wb::ui {

// Sets `clicked` to a link that is clicked.
void draw_prose(const course::Prose& prose, std::string& clicked);

}  // namespace wb::ui
