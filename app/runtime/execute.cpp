// Running a launch on the engine, and saying how far it has got.
#include <atomic>

#include "runtime/launch.hpp"
#include "tasks/stopwatch.hpp"

namespace wb::runtime {

void execute(Device& gpu, Kernel& kernel, const Launch& launch, cpu::RunOptions options,
             const journal::LaunchRecord& launched) {
    constexpr double kBetweenReports = 250;
    constexpr uint32_t kThreadsBetweenLooks = 8192;
    const tasks::Stopwatch stopwatch;
    const uint32_t blocks = launch.shape.blocks(), every = kThreadsBetweenLooks / launch.shape.block_threads();
    std::atomic<double> due = kBetweenReports;
    report(journal::LaunchProgress{launched.number, launched.kernel, 0, blocks});
    options.progress = [&](uint32_t finished) {
        if (finished % every != 0 && blocks > kThreadsBetweenLooks) return;
        if (double expected = due, now = stopwatch.milliseconds();
            now >= expected && due.compare_exchange_strong(expected, now + kBetweenReports))
            report(journal::LaunchProgress{launched.number, launched.kernel, finished, blocks, now / 1000});
    };
    gpu.engine.run(kernel.program(), launch, gpu.trace, options);
    gpu.steps += gpu.trace.steps;
    ++kernel.runs;
}

}  // namespace wb::runtime
