// The first step for each language: from the learner's source to LLVM's text, not yet optimised.
#pragma once

#include "compile/compiler.hpp"
#include "compile/opencl_ir.hpp"

namespace wb::compile {

struct FrontEndResult {
    CompileResult result;  // all but the PTX
    AdaptedIr ir;          // for CUDA, only its text
};

// These throw platform::ProcessError for a failure that is not the learner's.
FrontEndResult read_cuda(const CompileRequest& request, const std::stop_token& cancel);
// `built_ins` is a file of bitcode, as run_clang sees it.
FrontEndResult read_opencl(const CompileRequest& request, const std::string& built_ins, const std::stop_token& cancel);

// For a step that fails at no place in the source.
void require_success(const platform::ProcessResult& step);

// The words of `text`, after those that `arguments` has.
void add_words(std::vector<std::string>& arguments, std::string_view text);

}  // namespace wb::compile
