// Warpbook's own back end: LLVM's IR to PTX that is shaped like nvcc's, so that everything after it sees no difference.
//
// It translates the kernels and what they use. What it does not know becomes a call to a function that has its name and
// no body, which the engines refuse, so one such kernel does not stop the others of its file.
#pragma once

#include <string>

#include "compile/compiler.hpp"

namespace wb::compile {

// Throws Unsupported for text that it cannot read.
std::string translate(std::string_view llvm_text, const CompileRequest& request);

}  // namespace wb::compile
