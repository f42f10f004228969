// clang accepts some code that nvcc refuses, and a learner must not be told that such code is right. These rules find
// the likely cases. They report an error only where nvcc is sure to, and a warning where it may.
#pragma once

#include <string_view>

#include "compile/compiler.hpp"

namespace wb::compile {

// Adds messages in clang's form to the log of `result`, and fails it for an error. `ir` is not yet optimised, and is
// empty if clang failed.
void apply_nvcc_rules(const Source& source, std::string_view ir, CompileResult& result);

}  // namespace wb::compile
