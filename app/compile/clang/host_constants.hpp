// A `const` variable of the file that is not marked __device__ or __constant__ belongs to the host. nvcc lets device
// code take the value of such a number, but not read such an array or take an address. clang allows all of it.
#pragma once

#include <string>
#include <string_view>

#include "compile/compiler.hpp"

namespace wb::compile {

// Warnings in clang's form, one for each line and variable that nvcc would refuse. `ir` is not yet optimised. They are
// not errors, since nvcc accepts some of these uses in a constexpr function.
std::string host_constant_warnings(std::string_view ir, const Source& source);

}  // namespace wb::compile
