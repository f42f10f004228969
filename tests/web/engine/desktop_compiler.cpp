// The seam for the compiler, for the engine's tests as WebAssembly. It asks the desktop's, so that the engine gets the
// same PTX as it does in the desktop's tests, and as the GPU got when it was recorded.
#include <cereal/types/string.hpp>
#include <cstdlib>

#include "compile/choice.hpp"
#include "compile/compiler.hpp"
#include "platform/message.hpp"
#include "platform/system.hpp"
#include "trace/limits.hpp"
#include "trace/serialize.hpp"
#include "web/engine/compile_answer.hpp"

namespace wb::compile {

struct Compiler::State {};

Compiler::Compiler() = default;
Compiler::~Compiler() = default;

CompileResult Compiler::to_ptx(const CompileRequest& request, const std::stop_token& /*cancel*/) {
    const std::filesystem::path file = platform::environment_variable("WARPBOOK_MESSAGE");
    platform::write_scratch(file, platform::to_message(request));
    const std::string command = fmt::format(R"({}={} "$WARPBOOK_COMPILE" "$WARPBOOK_MESSAGE")", kCompilerVariable,
                                            is_clang_chosen() ? "clang" : "");
    // NOLINTNEXTLINE(bugprone-command-processor): Node.js offers WebAssembly no other way to start a program
    if (std::system(command.c_str()) != 0) throw std::runtime_error("the desktop's compiler did not answer");
    auto answer = platform::from_message<test::CompileAnswer>(platform::read_bytes(file, limits::kLogBytes));
    if (!answer.refusal.empty()) throw platform::ProcessError(answer.refusal);
    return std::move(answer.result);
}

}  // namespace wb::compile
