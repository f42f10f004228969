// Checks an answer that is a whole program. Its host code runs on this computer, within limits on time, disk and
// memory.
#pragma once

#include "course/lesson.hpp"
#include "course/verdict.hpp"
#include "tasks/executor.hpp"

namespace wb::course {

// The sentence for a build that cannot run whole programs. Empty in one that can.
std::string why_no_programs();
// A lesson that cannot be checked in this build does not count against the learner's progress.
inline bool can_be_checked(const Lesson& lesson) { return !lesson.is_program || why_no_programs().empty(); }

// Throws InputError if the solution does not run.
Expectations run_solution_program(const Lesson& lesson, const std::stop_token& cancel);

// It must build without a warning. In each case it must print what the solution prints, get that from its kernels if
// the solution does, and raise no finding that the solution lacks. With a `remover`, which is as for
// program::ProgramRunOptions, the verdict has a run whose launches can be looked at.
Verdict check_program(const Lesson& lesson, const compile::Source& answer, const Expectations& expected,
                      const std::shared_ptr<tasks::Executor>& remover, const std::stop_token& cancel);

}  // namespace wb::course
