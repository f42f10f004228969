// `trace --variables THREAD --at LINE[:N]`.
#pragma once

#include "cli/detail.hpp"

namespace wb::cli {

// Throws InputError if there is no such thread or line, or if the thread does not come to the line so often.
void add_variables(DetailReport& detail, const launch::DebugRun& debug_run, ThreadNumber thread, const std::string& at);

}  // namespace wb::cli
