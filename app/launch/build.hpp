// One compilation of one source, with all that later stages need from it. Immutable, and shared between threads.
#pragma once

#include <filesystem>
#include <functional>

#include "compile/compiler.hpp"
#include "compile/opencl.hpp"
#include "explain/explain.hpp"
#include "signature/signature.hpp"
#include "tasks/file_watch.hpp"

namespace wb::launch {

struct Build {
    compile::CompileRequest request;
    std::string log;
    explain::Explanation explanation;
    std::shared_ptr<const ptx::Module> module;  // null if the compilation failed
    std::string refusal;                        // and then Warpbook's own limit, if that is the reason
    std::vector<signature::Kernel> kernels;
    std::vector<std::string> kernel_names;  // of those, and of templates that have no instance yet
    double milliseconds = 0;
    std::string why_not_nvcc;         // if nvcc was to have the last word, and failed for a reason that is not the code
    tasks::FileStamps headers;        // of the learner's own, as they were before it was compiled
    compile::LocalSizes local_sizes;  // that `module` gives the __local parameters of OpenCL kernels
    // For a part of a whole program, which only its own command can compile again.
    std::function<std::shared_ptr<const Build>(const std::stop_token&)> make_debug_build;

    // The first, if `name` is empty. Throws InputError, naming the kernels that there are.
    const signature::Kernel& kernel(const std::string& name) const;
};
using BuildPointer = std::shared_ptr<const Build>;

BuildPointer build_from(compile::CompileRequest request, compile::CompileResult result);

// The build that Warpbook came with, or null if `source` is not one of its own as it stands.
BuildPointer precompiled_build(const compile::Source& source);

// `kernel` may be empty, or name a template with or without its arguments; the template is then instantiated.
BuildPointer build(compile::Compiler& compiler, const compile::Source& source, const std::string& kernel,
                   const std::stop_token& cancel = {});
// The same source and instance with -G.
BuildPointer build_with_debug_info(compile::Compiler& compiler, const Build& optimised,
                                   const std::stop_token& cancel = {});

// For a build that has a module.
BuildPointer with_local_sizes(const Build& build, const compile::LocalSizes& sizes);

// The same build if nvcc has nothing to add to what NVRTC said; otherwise one with nvcc's errors or warnings.
BuildPointer checked_by_nvcc(const BuildPointer& quick, const std::stop_token& cancel = {});

// Why neither ptxas nor a GPU can take this build, which has a module. Empty if they can.
std::string why_only_simulated(const Build& build);

compile::Source source_at(const std::filesystem::path& file, std::string text);
// Throws InputError.
compile::Source read_source(const std::filesystem::path& file);

}  // namespace wb::launch
