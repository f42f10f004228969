// What clang knows about a module of OpenCL C, and PTX has no way to say.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "trace/geometry.hpp"

namespace wb::ptx {

struct OpenClParameter {
    enum class Space : uint8_t { Private, Global, Constant, Local };  // in LLVM's numbering

    Space space = Space::Private;
    std::string name, type;
    std::string base_type;     // without typedefs, and with vectors spelled as in "float4*"
    uint32_t float_bytes = 0;  // if it is made of floats or of doubles, as a struct may be

    void serialize(auto& archive) { archive(space, name, type, base_type, float_bytes); }
};

struct OpenClKernel {
    std::vector<OpenClParameter> parameters;
    std::optional<Dim3> required_size;  // of a work-group

    void serialize(auto& archive) { archive(parameters, required_size); }
};

struct OpenClInfo {
    std::map<std::string, OpenClKernel> kernels;  // by name
    bool needs_version_2 = false;

    void serialize(auto& archive) { archive(kernels, needs_version_2); }
};

}  // namespace wb::ptx
