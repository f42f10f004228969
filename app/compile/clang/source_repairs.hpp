// Where clang and nvcc judge the same device code differently, the source is changed until clang does as nvcc would.
// Every line stays where it was.
#pragma once

#include "compile/clang/prelude_gaps.hpp"

namespace wb::compile::outline {

// Without those of the `errors` that nvcc does not give. It is the same text if there are none.
std::string with_repairs(const Outline& file, const std::vector<ClangError>& errors);

// clang copies a constant array of the host to the device when a kernel reads it, and nvcc refuses that. Each array that
// `ir` shows to be such a copy stops being constant, so that clang refuses too.
std::string with_host_arrays_variable(const Outline& file, std::string_view ir);

}  // namespace wb::compile::outline
