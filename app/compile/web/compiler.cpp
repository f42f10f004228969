// In a browser clang's front end and Warpbook's translator do all the compiling. Nothing of NVIDIA's is there.
#include "compile/compiler.hpp"

#include "compile/choice.hpp"
#include "compile/clang/pipeline.hpp"
#include "text/text.hpp"

namespace wb::compile {

struct Compiler::State {};

Compiler::Compiler() { choose_clang(true); }
Compiler::~Compiler() = default;

CompileResult Compiler::to_ptx(const CompileRequest& request, const std::stop_token& cancel) {
    return with_translator(request, cancel);
}

bool has_nvcc() { return false; }

std::optional<CompileResult> check_with_nvcc(const CompileRequest& /*request*/, const std::stop_token& /*cancel*/) {
    return std::nullopt;
}

std::optional<Resources> resources_of(const std::string& /*ptx*/, const std::string& /*kernel*/, int /*capability*/,
                                      const std::stop_token& /*cancel*/) {
    return std::nullopt;
}

CommandResult try_command(const std::string& /*command*/, const Files& /*files*/, Steps /*steps*/,
                          const std::stop_token& /*cancel*/) {
    throw platform::ProcessError(tr("Only the desktop program can run nvcc."));
}

}  // namespace wb::compile
