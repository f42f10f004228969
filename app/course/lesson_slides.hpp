// A lesson as slides to present: its launches with the words that lead to them, its task, and then the answer.
// A handout has no slide for the answer, unless that is only the result of a launch.
#pragma once

#include <vector>

#include "course/question.hpp"

namespace wb::course {

// In the language of the moment. `question` may be null.
std::vector<workbook::Slide> slides_of(const Lesson& lesson, const Question* question);

}  // namespace wb::course
