// Relaunches, as a slider makes them. Each fills its buffers, runs and is judged afresh.
#include <re2/re2.h>

#include "launch/gpu_launch.hpp"
#include "launch/runner.hpp"
#include "platform/system.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"
#include "workload.hpp"

namespace wb {
namespace {

// The peers get the same source, in OpenCL C's words.
std::string in_opencl(std::string code) {
    for (const auto& [from, to] : std::to_array<std::pair<const char*, const char*>>({
             {R"(__global__ void \w+)", "__kernel void work"},
             {R"((const )?(int|float)\* )", R"(__global \0)"},
             {R"(extern (__shared__ int \w+)\[\])", R"(\1[256])"},
             {"__shared__", "__local"},
             {R"(__syncthreads\(\))", "barrier(CLK_LOCAL_MEM_FENCE)"},
             {R"(constexpr int (\w+ = \d+))", R"(enum { \1 })"},
             {R"(\bhalf\b)", "rest"},  // a type there
             {R"(\.x\b)", "(0)"},
             {R"(\.y\b)", "(1)"},
             {"threadIdx", "get_local_id"},
             {"blockIdx", "get_group_id"},
             {"blockDim", "get_local_size"},
         }))
        RE2::GlobalReplace(&code, from, to);
    return code;
}

Workload ids(uint32_t threads) {
    const std::string code =
        "__global__ void ids(int* data) { int id = blockIdx.x * blockDim.x + threadIdx.x; data[id] = id; }";
    return {fmt::format("ID kernel, {} threads", format_count(threads)),
            {.source = {"ids.cu", code}, .shape = {{threads / 256}, {256}}, .extent = {threads}},
            in_opencl(code)};
}

// One of the kernels whose results on a GPU the tests hold.
Workload recorded(const std::string& file, std::string_view size, launch::LaunchConfig config, size_t buffers) {
    config.source = {file, platform::read_text(WARPBOOK_RECORDED_KERNELS + file, limits::kSourceBytes)};
    return {fmt::format("{}, {}", file, size), config, in_opencl(config.source.text), buffers,
            static_cast<int>(config.extent.x)};
}

Workload tiled_multiplication() {
    return recorded("matmul_tiled.cu", "128 x 128", {.shape = {{8, 8}, {16, 16}}, .extent = {128, 128}}, 3);
}

Workload reduction() {
    return recorded("reduce_dynamic_shared.cu", "262,144 cells",
                    {.shape = {{1024}, {256}}, .extent = {1 << 18}, .shared_bytes = 1024}, 2);
}

}  // namespace

std::vector<Workload> engine_workloads() { return {ids(1 << 20), tiled_multiplication(), reduction()}; }

double relaunch_ms(launch::LaunchConfig config, bool checks) {
    constexpr int kLaunches = 51;
    config.checks = checks;
    launch::Runner runner;
    launch::LaunchResultPointer shown;  // held while the next is made, as in the window
    std::vector<double> times;
    for (int i = 0; i < kLaunches; ++i) {
        shown = runner.launch(config);
        if (!shown->ran() || !shown->findings.empty() || shown->traced.coverage.back().written == 0)
            throw std::logic_error("the launch went wrong");
        times.push_back(shown->milliseconds);
    }
    return tasks::median(times);
}

namespace {

void print_pair(std::string_view ours, double our_ms, std::string_view peer, std::optional<double> peer_ms) {
    fmt::print("  {:23}{:9.3f} ms\n", ours, our_ms);
    if (!peer_ms) return fmt::print("  {:23}skipped: it is not installed\n", peer);
    fmt::print("  {:23}{:9.3f} ms, {:.1f} times as {}\n", peer, *peer_ms,
               std::max(*peer_ms / our_ms, our_ms / *peer_ms), *peer_ms > our_ms ? "long" : "fast");
}

void measure_growth() {
    const Workload small = ids(6554 * 256), large = ids(65540 * 256);
    fmt::print("{}, and ten times as many\n", small.name);
    print_pair("CPU engine", relaunch_ms(small.config, true), "ten times as many", relaunch_ms(large.config, true));
}

void measure_gpu() {
    constexpr int kLaunches = 5;
    const Workload work = ids(1 << 24);
    gpu::Engine engine;
    fmt::print("{}, on {}\n", work.name,
               engine.device().usable() ? engine.device().name : "a GPU: skipped, since there is none");
    if (!engine.device().usable()) return;
    const launch::LaunchResultPointer result = launch::Runner().launch(work.config);
    std::vector<double> recording, plain;
    for (int i = 0; i < kLaunches; ++i) {
        const launch::GpuLaunchResult ran = launch::launch_on_gpu(engine, result);
        if (!ran.unguarded_ms) throw std::runtime_error(ran.error);
        recording.push_back(ran.recorded_ms);
        plain.push_back(*ran.unguarded_ms);
    }
    print_pair("GPU engine", tasks::median(recording), "without recording", tasks::median(plain));
}

}  // namespace

void measure_engines() {
    for (const Workload& work : engine_workloads()) {
        fmt::print("{}\n", work.name);
        print_pair("CPU engine", relaunch_ms(work.config, true), "oclgrind --data-races", oclgrind_ms(work));
        if (work.size) print_pair("with checks off", relaunch_ms(work.config, false), "PoCL", pocl_ms(work));
    }
    measure_growth();
    measure_gpu();
}

}  // namespace wb
