#include <doctest/doctest.h>

#include "analysis/write_index.hpp"
#include "launch/gpu_launch.hpp"
#include "support/opencl.hpp"

namespace wb::test {

TEST_CASE("On a machine with a GPU, OpenCL kernels give there what they give on the CPU engine") {
    gpu::Engine engine;
    if (!engine.device().usable()) skip_without_gpu(engine.device().why_not);
    for (const launch::LaunchResultPointer& result : opencl_samples()) {
        INFO(result->build->request.source.name);
        const launch::GpuLaunchResult on_gpu = launch::launch_on_gpu(engine, result);
        CHECK(on_gpu.error == "");
        CHECK(on_gpu.traced.trace.faults.empty());
        // A loop round atomic_cmpxchg tries as often as it must, so only its value has to agree.
        for (size_t i = 0; i < on_gpu.traced.trace.buffers.size(); ++i) {
            const BufferTrace &cpu = result->traced.trace.buffers[i], &gpu = on_gpu.traced.trace.buffers[i];
            size_t different = 0;
            for (size_t cell = 0; cell < cpu.spec.cells(); ++cell)
                different += analysis::compare_cell(cpu, gpu, cell) == analysis::Agreement::Different ? 1 : 0;
            CHECK((different == 0 || cpu.bytes == gpu.bytes));
        }
    }
}

}  // namespace wb::test
