// What the build compiled ahead: the built-in kernels, and those of the lessons that are answered by clicking. They
// wait for no compiler, and work where there is none.
#pragma once

#include <vector>

#include "compile/compiler.hpp"

namespace wb::compile {

// Null unless exactly this was compiled.
const Result* ready_made(const Request& request);

// For the build, which calls the first before it compiles anything.
void discard_ready_made();
void store_ready_made(const std::vector<std::pair<Request, Result>>& all);

}  // namespace wb::compile
