// What an OpenCL driver does between clang's two halves, done on LLVM's text. It relies on the pinned clang's spelling.
#pragma once

#include "compile/opencl.hpp"
#include "ptx/opencl_info.hpp"

namespace wb::compile {

struct AdaptedIr {
    std::string text;
    std::map<std::string, ptx::OpenClKernel> kernels;
    std::map<std::string, uint32_t> float_arrays;  // the local ones by symbol, with the size of a float or a double
};

AdaptedIr adapt_to_cuda(std::string ir, bool for_stepping);

// To reach some components of a vector, clang loads them all, and then stores them all. That would be a read of
// unwritten memory, and a race with whoever writes the others. The optimiser narrows loads by itself.
std::string with_narrow_accesses(std::string_view ir, bool loads_too);

}  // namespace wb::compile
