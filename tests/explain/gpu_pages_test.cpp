// The launch and run-time examples, on a machine with a GPU.
#include "compile/compiler.hpp"
#include "engine/gpu/engine.hpp"
#include "support/pages.hpp"

namespace wb::test {
namespace {

TEST_CASE("each broken program fails with its cause, and each repaired one runs cleanly") {
    if (const gpu::Device device = gpu::Engine().device(); !device.usable()) skip_without_gpu(device.why_not);
    check_on_all_cores([](const explain::Page& page) {
        const explain::Example& example = page.example;
        if (example.check != explain::Example::Check::Gpu) return;
        const compile::CommandResult broken =
            compile::try_command(example.command, example.files_with(example.broken), compile::Steps::RunToo);
        MESSAGE(broken.log);
        check_yields(page, broken.log, example.broken, true);
        const compile::CommandResult repaired = compile::try_command(
            example.repaired_command, example.files_with(example.repaired), compile::Steps::RunToo);
        CHECK_MESSAGE((repaired.passed && explain::explain(repaired.log).empty()), repaired.log);
    });
}

}  // namespace
}  // namespace wb::test
