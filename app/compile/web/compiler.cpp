// In a browser clang's front end and Warpbook's translator do all the compiling. Nothing of NVIDIA's is there.
#include "compile/compiler.hpp"

#include "compile/choice.hpp"
#include "compile/clang/pipeline.hpp"

namespace wb::compile {

struct Compiler::State {};

Compiler::Compiler() { choose_clang(true); }
Compiler::~Compiler() = default;

CompileResult Compiler::to_ptx(const CompileRequest& request, const std::stop_token& cancel) {
    return with_translator(request, cancel);
}

}  // namespace wb::compile
