// warpbook-test-compile FILE: the desktop's side of desktop_compiler.cpp. The answer takes the place of the request.
#include <cereal/types/string.hpp>

#include "platform/message.hpp"
#include "platform/system.hpp"
#include "trace/limits.hpp"
#include "trace/serialize.hpp"
#include "web/engine/compile_answer.hpp"

int main(int argc, char** argv) {
    using namespace wb;
    if (argc != 2) return 2;
    test::CompileAnswer answer;
    try {
        answer.result = compile::Compiler().to_ptx(
            platform::from_message<compile::CompileRequest>(platform::read_bytes(argv[1], limits::kLogBytes)));
    } catch (const platform::ProcessError& error) {
        answer.refusal = error.what();
    }
    platform::write_scratch(argv[1], platform::to_message(answer));
}
