// OpenCL C to PTX that both engines run as they run CUDA's. clang makes LLVM's text of the source and the built-ins in
// opencl/builtins.cl; opencl_ir.hpp adapts that to a CUDA launch; and clang turns it into PTX.
#pragma once

#include <map>

#include "compile/compiler.hpp"
#include "trace/geometry.hpp"

namespace wb::compile {

// The PTX starts with the line "// OpenCL C", by which the CPU engine applies OpenCL's rule for barriers.
// Throws platform::ProcessError if clang is missing, or accepts the source and then fails.
Result with_clang(const Request& request, const std::stop_token& cancel = {});

// As the compiler describes it.
struct OpenClParameter {
    enum class Space : uint8_t { Private, Global, Constant, Local };  // in LLVM's numbering

    Space space = Space::Private;
    std::string name, type;
    std::string base_type;     // without typedefs, and with vectors spelled as in "float4*"
    uint32_t float_bytes = 0;  // if it is made of floats or of doubles, as a struct may be
};

struct OpenClKernel {
    std::vector<OpenClParameter> parameters;
    std::optional<Dim3> required_size;  // of a work-group
};

// By name. `with_clang` leaves the descriptions in the PTX, as comments.
std::map<std::string, OpenClKernel> opencl_kernels(std::string_view ptx);
bool needs_opencl_2(std::string_view ptx);

// Each __local parameter is a shared array of its own, so that it has a name and bounds. This is the array's symbol.
std::string local_symbol(std::string_view kernel, std::string_view name);
using LocalSizes = std::map<std::string, uint64_t>;  // bytes, by symbol
// Needs no compiler, so new dimensions wait for none.
std::string with_local_sizes(std::string ptx, const LocalSizes& sizes);

}  // namespace wb::compile
