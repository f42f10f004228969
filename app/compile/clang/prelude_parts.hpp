// How clang is given the prelude. Parsing all of it takes longer than compiling most kernels does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wb::compile {

// The arguments for "clang -cc1" that include the prelude, without the parts of which `source` names nothing.
std::vector<std::string> prelude_flags(std::string_view source);

}  // namespace wb::compile
