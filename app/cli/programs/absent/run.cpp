#include "cli/commands.hpp"
#include "program/absent/absent.hpp"
#include "trace/limits.hpp"

namespace wb::cli {

int run_program(std::span<const std::string> /*arguments*/) { throw InputError(program::why_absent()); }

}  // namespace wb::cli
