// How clang is given the prelude. Parsing all of it takes longer than compiling most kernels does.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wb::compile {

// The arguments for "clang -cc1" that include the prelude, without the parts of which `source` names nothing.
std::vector<std::string> prelude_flags(std::string_view source);

// The names and texts of two files that the job must have. A header that `source` includes reads one at its start and
// the other at its end, so that a macro such as `#define T 4` does not change it.
std::vector<std::pair<std::string, std::string>> macro_guards(std::string_view source);

}  // namespace wb::compile
