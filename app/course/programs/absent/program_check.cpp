#include "course/program_check.hpp"

#include "program/absent/absent.hpp"

namespace wb::course {

Verdict check_program(const Lesson& /*lesson*/, const compile::Source& /*answer*/,
                      std::shared_ptr<const program::Executable>& /*solution*/, const std::stop_token& /*cancel*/) {
    return {Verdict::Result::Undecided, program::why_absent()};
}

}  // namespace wb::course
