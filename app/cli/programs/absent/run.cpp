#include "cli/commands.hpp"
#include "program/absent/absent.hpp"
#include "trace/limits.hpp"

namespace wb::cli {

int run_program(std::span<const std::string> /*arguments*/) { throw InputError(program::why_absent()); }
int supervise(std::span<const std::string> arguments) { return run_program(arguments); }
int nvcc(std::span<const std::string> arguments) { return run_program(arguments); }
bool is_built_program(const std::string& /*file*/) { return false; }

}  // namespace wb::cli
