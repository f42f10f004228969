// The GPU engine, on a machine with a GPU.
#include <set>

#include "launch/gpu_launch.hpp"
#include "support/hazards.hpp"
#include "support/recordings.hpp"

namespace wb::test {
namespace {

launch::GpuLaunchResult on_gpu(const std::string& code, const TestLaunch& call) {
    static gpu::Engine engine;
    if (!engine.device().usable()) skip_without_gpu(engine.device().why_not);
    launch::GpuLaunchResult result = launch::launch_on_gpu(engine, ran(code, call));
    REQUIRE_MESSAGE(result.ran(), result.error);
    return result;
}

constexpr const char* kIdKernel =
    "__global__ void ids(int* d) { int i = blockIdx.x * blockDim.x + threadIdx.x; d[i] = i; }";

TEST_CASE("the GPU gives the recorded values and the CPU engine's writers") {
    for (const RecordedCase& each : recorded_cases()) {
        if (!each.recorded.contains("buffers")) continue;
        CAPTURE(each.name);
        const launch::GpuLaunchResult result = on_gpu(each.code, each.call);
        check_buffers(result.traced.trace, each);
        CHECK(result.comparison.different == 0);
        CHECK(result.traced.trace.faults.empty());
    }
}

TEST_CASE("filled variables and random fractions reach the GPU as they reach the CPU engine") {
    const launch::GpuLaunchResult result = on_gpu(
        "static __constant__ float F[4]; __device__ int G[4];\n"
        "__global__ void k(const float* in, float* out, int* sum) {\n"
        "  int i = threadIdx.x; out[i] = in[i] * F[i]; sum[i] = F[i] + G[i]; }",
        {{1}, {4}, {"float[4]=random(-1.0,1,5)", "float[4]", "int[4]"}});
    CHECK(result.comparison.different == 0);
    CHECK(values_of(result.traced.trace.buffers[2]) == std::vector<double>{0, 2, 4, 6});
}

TEST_CASE("each block has its own place in the order, and blocks spread over multiprocessors") {
    const launch::GpuLaunchResult result = on_gpu(kIdKernel, {{1024}, {256}});
    std::set<uint32_t> positions, multiprocessors;
    for (const BlockTrace& block : result.traced.trace.blocks) {
        positions.insert(block.position);
        multiprocessors.insert(block.multiprocessor);
    }
    CHECK(positions.size() == 1024);
    CHECK(multiprocessors.size() > 1);
    CHECK(result.unguarded_ms.has_value());
}

TEST_CASE("the winner of a race is the thread whose value stayed") {
    const launch::GpuLaunchResult result =
        on_gpu("__global__ void k(int* d) { int i = blockIdx.x * blockDim.x + threadIdx.x; d[i % 50] = i; }",
               {{6}, {96}, {"int[50]"}});
    const BufferTrace& data = result.traced.trace.buffers[0];
    CHECK(std::ranges::equal(values_of(data), data.writer));
}

TEST_CASE("a hazard is contained and reported, and the next launch works") {
    for (const Hazard& hazard : hazards()) {
        CAPTURE(hazard.code);
        const launch::GpuLaunchResult result = on_gpu(hazard.code, hazard.call);
        REQUIRE(result.traced.trace.faults.size() == 1);
        CHECK(result.traced.trace.faults[0].kind == hazard.kind);
        CHECK(result.traced.trace.faults[0].actor.line == hazard.line);
        CHECK(on_gpu(kIdKernel, {{2}, {32}}).traced.coverage[0].written == 64);
    }
}

}  // namespace
}  // namespace wb::test
