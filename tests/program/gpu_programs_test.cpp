// A program's launches again, on a machine with a GPU.
#include <doctest/doctest.h>

#include "program/capture.hpp"
#include "support/kernels.hpp"
#include "support/programs.hpp"
#include "workbook/captured.hpp"
#include "workbook/on_gpu.hpp"

namespace wb::test {
namespace {

TEST_CASE("each launch leaves the same cells on the GPU") {
    gpu::Engine gpu;
    if (!gpu.device().usable()) skip(gpu.device().why_not);
    for (const std::string name :
         {"constant_convolution", "pitched_blur", "reduction", "streams", "tiled_matmul", "volume"}) {
        CAPTURE(name);
        program::Request request;
        program::add_words(request, std::vector{"data/programs/" + name + ".cu"});
        const program::Record record = run_request(request, {.keep_bytes = program::kKeptBytes});
        CHECK(record.launches_kept != 0);
        for (const program::Step& step : record.steps) {
            if (!step.call.launch) continue;
            const workbook::Setup setup = program::setup_of(record.executable, *step.call.launch);
            const workbook::GpuOutcome again =
                workbook::launch_on_gpu(gpu, workbook::Launcher().launch(setup.captured->build, setup));
            CHECK_MESSAGE((again.ran() && again.comparison.different == 0), again.summary());
        }
    }
}

}  // namespace
}  // namespace wb::test
