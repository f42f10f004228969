// Generated kernels on both engines, on a machine with a GPU. WARPBOOK_KERNELS says how many.
#include <atomic>
#include <thread>

#include "launch/gpu_launch.hpp"
#include "support/gpu_reference.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

constexpr uint32_t kRecorded = 100;

struct Comparison {
    std::string difference, digest;
};

Comparison compare_engines(compile::Compiler& with, gpu::Engine& engine, uint32_t seed) try {
    const GeneratedKernel kernel = generate_kernel(seed);
    const launch::LaunchResultPointer result = run_generated(with, kernel);
    const launch::Build& build = *result->build;
    const gpu::JobResult gpu =
        engine.run({build.module->text, build.request.source.name, result->kernel->symbol, result->launch});
    if (!gpu.error.empty()) return {gpu.error};
    if (!gpu.trace.faults.empty()) return {"The guards stepped in."};
    Comparison comparison{first_difference(kernel, result->traced.trace, gpu.trace), digest(kernel, gpu.trace)};
    if (!comparison.difference.empty()) return comparison;
    comparison.difference = first_difference(kernel, run_generated_stepping(with, *result), gpu.trace);
    if (!comparison.difference.empty()) comparison.difference.insert(0, "With -G: ");
    return comparison;
} catch (const std::exception& error) {
    return {error.what()};
}

TEST_CASE("both builds of each generated kernel give on the CPU engine what the GPU gives") {
    const gpu::Device device = gpu::Engine().device();
    if (!device.usable()) skip_without_gpu(device.why_not);
    const char* wanted = std::getenv("WARPBOOK_KERNELS");
    std::vector<Comparison> comparisons(wanted != nullptr ? std::stoul(wanted) : 1000);

    // Nearly all the time goes into compiling, so each core has a compiler and a context of its own.
    std::atomic<uint32_t> next = 0;
    std::vector<std::jthread> threads(std::clamp(std::thread::hardware_concurrency(), 1U, 16U));
    for (std::jthread& thread : threads)
        thread = std::jthread([&] {
            compile::Compiler own;
            gpu::Engine engine;
            for (uint32_t i = next++; i < comparisons.size(); i = next++)
                comparisons[i] = compare_engines(own, engine, i + 1);
        });
    threads.clear();

    std::string recording = fmt::format("# On an {}, CUDA {}\n", device.name, device.driver);
    for (uint32_t seed = 1, recorded = 0; seed <= comparisons.size(); ++seed) {
        const Comparison& comparison = comparisons[seed - 1];
        CHECK_MESSAGE(comparison.difference.empty(), "seed ", seed, ": ", comparison.difference);
        if (comparison.digest.empty() || ++recorded > kRecorded) continue;
        recording += fmt::format("{} {}\n", seed, comparison.digest);
    }
    record("generated/gpu.txt", recording);
}

}  // namespace
}  // namespace wb::test
