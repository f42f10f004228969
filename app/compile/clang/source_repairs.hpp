// Where clang refuses device code that nvcc accepts, the source is changed so that clang does as nvcc would.
// Every line stays where it was.
#pragma once

#include "compile/clang/prelude_gaps.hpp"

namespace wb::compile::outline {

// Without those of the `errors` that nvcc does not give. It is the same text if there are none.
std::string with_repairs(const Outline& file, const std::vector<ClangError>& errors);

}  // namespace wb::compile::outline
