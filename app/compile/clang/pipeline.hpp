// Source to PTX with no tool of NVIDIA's: clang's front end and optimiser, and then Warpbook's translator. It is the
// same on every platform, and needs only run_clang. docs/compilers.md describes it.
#pragma once

#include "compile/compiler.hpp"

namespace wb::compile {

// For CUDA and OpenCL C. Throws platform::ProcessError for a limit of Warpbook's own, and as run_clang does.
CompileResult with_translator(const CompileRequest& request, const std::stop_token& cancel = {});

}  // namespace wb::compile
