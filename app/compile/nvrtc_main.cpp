// warpbook-nvrtc: the worker that holds NVRTC, so that a compilation can be cancelled and its memory capped.
#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <cereal/types/string.hpp>

#include "compile/compiler.hpp"
#include "trace/limits.hpp"

namespace wb::compile {
namespace {

// NVRTC has no system headers, but builds in what kernels use from these. Code that needs more goes to nvcc.
constexpr std::array kBuiltInHeaders = {
    "stdio.h", "cstdio", "assert.h", "cassert", "math.h", "cmath", "device_launch_parameters.h"};
// A package may not carry this one either.
constexpr const char* kRuntimeHeader = "cuda_runtime.h";

// Likewise for these, which CUDA's own library provides.
constexpr std::array<std::pair<const char*, const char*>, 6> kStandIns = {{{"stdint.h", "#include <cuda/std/cstdint>"},
                                                                           {"cstdint", "#include <cuda/std/cstdint>"},
                                                                           {"limits.h", "#include <cuda/std/climits>"},
                                                                           {"climits", "#include <cuda/std/climits>"},
                                                                           {"float.h", "#include <cuda/std/cfloat>"},
                                                                           {"cfloat", "#include <cuda/std/cfloat>"}}};

std::string fetch(nvrtcProgram program, auto get_size, auto get_text) {
    size_t size = 0;
    if (get_size(program, &size) != NVRTC_SUCCESS || size == 0) return {};
    std::string text(size, '\0');
    get_text(program, text.data());
    text.pop_back();
    return text;
}

Result run(const Request& request) {
    const std::filesystem::path& toolkit = Toolchain::find().include_folder;
    std::vector<const char*> names(kBuiltInHeaders.begin(), kBuiltInHeaders.end());
    if (!std::filesystem::exists(toolkit / kRuntimeHeader)) names.push_back(kRuntimeHeader);
    std::vector<const char*> texts(names.size(), "");
    for (const auto& [name, text] : kStandIns) {
        names.push_back(name);
        texts.push_back(text);
    }
    nvrtcProgram program = nullptr;
    const nvrtcResult created = nvrtcCreateProgram(&program, request.source.text.c_str(), request.source.name.c_str(),
                                                   static_cast<int>(names.size()), texts.data(), names.data());
    if (created != NVRTC_SUCCESS) return {.log = nvrtcGetErrorString(created)};
    if (!request.instance.empty()) nvrtcAddNameExpression(program, request.instance.c_str());

    std::vector<std::string> options = {std::string("-arch=") + kArchitecture, "-std=c++20", "--no-source-include",
                                        request.mode == Mode::Stepping ? "-G" : "-lineinfo"};
    if (!request.source.folder.empty()) options.push_back("-I" + request.source.folder);
    options.insert(options.end(), {"-I" + toolkit.string(), "-I" + (toolkit / "cccl").string()});
    std::vector<const char*> pointers(options.size());
    std::ranges::transform(options, pointers.begin(), [](const std::string& option) { return option.c_str(); });

    Result result{.ok = nvrtcCompileProgram(program, static_cast<int>(pointers.size()), pointers.data()) ==
                        NVRTC_SUCCESS};
    result.log = fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
    if (result.ok) result.ptx = fetch(program, nvrtcGetPTXSize, nvrtcGetPTX);
    nvrtcDestroyProgram(&program);
    return result;
}

}  // namespace
}  // namespace wb::compile

int main() {
    using namespace wb;
    platform::cap_memory(limits::kCompileBytes);
    platform::serve([](std::string question) {
        return platform::to_message(compile::run(platform::from_message<compile::Request>(std::move(question))));
    });
}
