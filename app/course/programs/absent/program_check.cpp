#include "course/program_check.hpp"

#include "program/absent/absent.hpp"

namespace wb::course {

std::string why_no_programs() { return program::why_absent(); }

Expectations run_solution_program(const Lesson& /*lesson*/, const std::stop_token& /*cancel*/) {
    throw InputError(program::why_absent());
}

Verdict check_program(const Lesson& /*lesson*/, const compile::Source& /*answer*/, const Expectations& /*expected*/,
                      const std::shared_ptr<tasks::Executor>& /*remover*/, const std::stop_token& /*cancel*/) {
    return {Verdict::Result::Undecided, program::why_absent()};
}

}  // namespace wb::course
