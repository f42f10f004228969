// "Copy link", wherever it is offered.
#pragma once

#include "course/lesson.hpp"
#include "ui/backend/backend.hpp"
#include "ui/frame/notice_bar.hpp"
#include "workbook/link.hpp"

namespace wb::ui {

workbook::Link link_to(const course::Lesson& lesson);

// Puts its whole address on the clipboard. A notice says so, or why there is none.
void copy_link(const workbook::Link& target, const Backend& backend, NoticeBar& notices);

}  // namespace wb::ui
