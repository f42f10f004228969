// The part of the compiler's seam that needs nvcc, which a browser does not have.
#include "compile/compiler.hpp"
#include "text/text.hpp"

namespace wb::compile {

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
