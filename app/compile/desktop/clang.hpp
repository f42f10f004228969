// OpenCL C to PTX, by running clang. compile/opencl.hpp describes the steps.
#pragma once

#include "compile/compiler.hpp"

namespace wb::compile {

// Throws platform::ProcessError if clang is missing, or accepts the source and then fails.
CompileResult with_clang(const CompileRequest& request, const std::stop_token& cancel = {});

}  // namespace wb::compile
