// A program's launches again, on a machine with a GPU.
#include <doctest/doctest.h>

#include "launch/captured_launch.hpp"
#include "launch/gpu_launch.hpp"
#include "program/capture.hpp"
#include "support/kernels.hpp"
#include "support/programs.hpp"

namespace wb::test {
namespace {

TEST_CASE("each launch leaves the same cells on the GPU") {
    gpu::Engine gpu;
    if (!gpu.device().usable()) skip_without_gpu(gpu.device().why_not);
    for (const std::string name :
         {"constant_convolution", "pitched_blur", "reduction", "streams", "tiled_matmul", "volume"}) {
        CAPTURE(name);
        program::BuildRequest request;
        program::add_words(request, std::vector{"data/programs/" + name + ".cu"});
        const program::RunRecord record = run_request(request, {.save_bytes = program::kSavedLaunchBytes});
        CHECK(record.launches_saved != 0);
        for (const program::Step& step : record.steps) {
            if (!step.call.launch) continue;
            const launch::LaunchConfig config = program::config_of(record.executable, *step.call.launch);
            const launch::GpuLaunchResult again =
                launch::launch_on_gpu(gpu, launch::Launcher().launch(config.captured->build, config));
            CHECK_MESSAGE((again.ran() && again.comparison.different == 0), again.summary());
        }
    }
}

}  // namespace
}  // namespace wb::test
