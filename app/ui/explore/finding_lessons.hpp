// Which lesson of the built-in course teaches the mistake behind a fault.
#pragma once

#include "course/lesson.hpp"
#include "trace/trace.hpp"

namespace wb::ui {

const course::Lesson* lesson_about(const Fault& fault, const Trace& trace);  // null if none does

}  // namespace wb::ui
