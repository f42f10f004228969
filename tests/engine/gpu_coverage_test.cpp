// The kernels of data/coverage on the GPU engine, on a machine with a GPU. It makes coverage_test's recording.
#include "launch/gpu_launch.hpp"
#include "support/gpu_reference.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

TEST_CASE("the GPU's guards let every covered feature through, and it gives the CPU engine's values") {
    gpu::Engine engine;
    if (!engine.device().usable()) skip_without_gpu(engine.device().why_not);
    std::string recording = fmt::format("# On an {}, CUDA {}\n", engine.device().name, engine.device().driver);
    for (const CoverageCase& each : coverage_cases()) {
        CAPTURE(each.name);
        REQUIRE_MESSAGE(each.result->ran(), each.result->refusal);
        const launch::GpuLaunchResult result = launch::launch_on_gpu(engine, each.result);
        CHECK(result.error == "");
        if (!result.ran()) continue;
        CHECK(result.traced.trace.faults.empty());
        CHECK(listing(each.name, result.traced.trace) == listing(each.name, each.result->traced.trace));
        recording += listing(each.name, result.traced.trace) + "\n";
    }
    record("coverage/gpu.txt", recording);
}

}  // namespace
}  // namespace wb::test
