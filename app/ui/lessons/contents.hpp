// A pack's chapters and lessons, with what has been passed.
#pragma once

#include "course/pack.hpp"
#include "storage/user_data.hpp"

namespace wb::ui {

// Returns a lesson that the learner wants to open.
const course::Lesson* draw_contents(const course::Pack& pack, storage::UserData& user_data);

}  // namespace wb::ui
