// What the build compiled ahead: the built-in kernels, and those of the lessons that are answered by clicking. They
// wait for no compiler, and work where there is none.
#pragma once

#include <vector>

#include "compile/compiler.hpp"

namespace wb::compile {

// Null unless exactly this was compiled.
const CompileResult* find_precompiled(const CompileRequest& request);

// For the build. With no `file` they go into Warpbook's own data.
void store_precompiled(const std::vector<std::pair<CompileRequest, CompileResult>>& all,
                       const std::filesystem::path& file);

}  // namespace wb::compile
