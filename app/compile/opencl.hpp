// OpenCL C as PTX that both engines run as they run CUDA's. clang makes LLVM's text of the source and of the built-ins
// in opencl/builtins.cl; opencl_ir.hpp adapts that to a CUDA launch; and clang turns it into PTX. These functions edit
// that PTX, and need no compiler.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace wb::compile {

// Gives each __local parameter a first size. `float_arrays` is as in AdaptedIr.
std::string with_local_arrays_declared(std::string ptx, const std::map<std::string, uint32_t>& float_arrays);

// Each __local parameter is a shared array of its own, so that it has a name and bounds. This is the array's symbol.
std::string local_symbol(std::string_view kernel, std::string_view name);
using LocalSizes = std::map<std::string, uint64_t>;  // bytes, by symbol
std::string with_local_sizes(std::string ptx, const LocalSizes& sizes);

}  // namespace wb::compile
