// Relaunches, as a slider makes them. Each fills its buffers, runs and is judged afresh.
#include "text/text.hpp"
#include "work.hpp"
#include "workbook/on_gpu.hpp"
#include "workbook/runner.hpp"
#include "workbook/stopwatch.hpp"

namespace wb {
namespace {

Work ids(uint32_t threads) {
    const std::string body = "int id = blockIdx.x * blockDim.x + threadIdx.x; data[id] = id;";
    return {fmt::format("ID kernel, {} threads", grouped(threads)),
            {.source = {"ids.cu", "__global__ void work(int* data) {" + body + "}"},
             .shape = {{threads / 256}, {256}},
             .extent = {threads}},
            "__kernel void work(__global int* data) { int id = get_global_id(0); data[id] = id; }"};
}

// One body serves both languages, so that the work is the same.
Work in_both(std::string name, const std::string& parameters, const std::string& body, Shape shape, Dim3 extent,
             size_t buffers, int size) {
    const std::string kernel = fmt::format("KERNEL void work({}, int n) {{\n{}}}\n", parameters, body);
    const std::string cuda =
        "#define KERNEL __global__\n#define GLOBAL\n#define SHARED __shared__\n#define SYNC __syncthreads()\n#define "
        "TX threadIdx.x\n"
        "#define TY threadIdx.y\n#define BX blockIdx.x\n#define BY blockIdx.y\n#define WIDTH blockDim.x\n";
    const std::string opencl =
        "#define KERNEL __kernel\n#define GLOBAL __global\n#define SHARED __local\n#define SYNC "
        "barrier(CLK_LOCAL_MEM_FENCE)\n"
        "#define TX get_local_id(0)\n#define TY get_local_id(1)\n#define BX get_group_id(0)\n#define BY "
        "get_group_id(1)\n#define WIDTH get_local_size(0)\n";
    return {std::move(name),
            {.source = {"work.cu", cuda + kernel}, .shape = shape, .extent = extent},
            opencl + kernel,
            buffers,
            size};
}

Work tiled_multiplication() {
    constexpr uint32_t kSide = 128;
    return in_both("Tiled multiplication, 128 x 128", "GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c",
                   R"(
        SHARED float as[16][16], bs[16][16];
        int row = BY * 16 + TY, col = BX * 16 + TX;
        float sum = 0;
        for (int t = 0; t < n; t += 16) {
            as[TY][TX] = row < n && t + TX < n ? a[row * n + t + TX] : 0;
            bs[TY][TX] = col < n && t + TY < n ? b[(t + TY) * n + col] : 0;
            SYNC;
            for (int k = 0; k < 16; ++k) sum += as[TY][k] * bs[k][TX];
            SYNC;
        }
        if (row < n && col < n) c[row * n + col] = sum;
    )",
                   {{kSide / 16, kSide / 16}, {16, 16}}, {kSide, kSide}, 3, kSide);
}

Work reduction() {
    constexpr uint32_t kCells = 1 << 18;
    return in_both("Reduction, 262,144 cells", "GLOBAL const int* in, GLOBAL int* out", R"(
        SHARED int partial[256];
        int i = BX * WIDTH + TX;
        partial[TX] = i < n ? in[i] : 0;
        SYNC;
        for (int rest = WIDTH / 2; rest > 0; rest /= 2) {
            if (TX < rest) partial[TX] += partial[TX + rest];
            SYNC;
        }
        if (TX == 0) out[BX] = partial[0];
    )",
                   {{kCells / 256}, {256}}, {kCells}, 2, kCells);
}

double relaunch_ms(workbook::Setup setup, bool checks) {
    constexpr int kLaunches = 51;
    setup.checks = checks;
    workbook::Runner runner;
    workbook::OutcomePointer shown;  // held while the next is made, as in the window
    std::vector<double> times;
    for (int i = 0; i < kLaunches; ++i) {
        shown = runner.launch(setup);
        if (!shown->ran() || !shown->findings.empty() || shown->traced.coverage.back().written == 0)
            throw std::logic_error("the launch went wrong");
        times.push_back(shown->milliseconds);
    }
    return workbook::median(times);
}

void print_pair(std::string_view ours, double our_ms, std::string_view peer, std::optional<double> peer_ms) {
    fmt::print("  {:23}{:9.3f} ms\n", ours, our_ms);
    if (!peer_ms) return fmt::print("  {:23}skipped: it is not installed\n", peer);
    fmt::print("  {:23}{:9.3f} ms, {:.1f} times as {}\n", peer, *peer_ms,
               std::max(*peer_ms / our_ms, our_ms / *peer_ms), *peer_ms > our_ms ? "long" : "fast");
}

void measure_growth() {
    const Work small = ids(6554 * 256), large = ids(65540 * 256);
    fmt::print("{}, and ten times as many\n", small.name);
    print_pair("CPU engine", relaunch_ms(small.setup, true), "ten times as many", relaunch_ms(large.setup, true));
}

void measure_gpu() {
    constexpr int kLaunches = 5;
    const Work work = ids(1 << 24);
    gpu::Engine engine;
    fmt::print("{}, on {}\n", work.name,
               engine.device().usable() ? engine.device().name : "a GPU: skipped, since there is none");
    if (!engine.device().usable()) return;
    const workbook::OutcomePointer outcome = workbook::Runner().launch(work.setup);
    std::vector<double> recorded, plain;
    for (int i = 0; i < kLaunches; ++i) {
        const workbook::GpuOutcome ran = workbook::launch_on_gpu(engine, outcome);
        if (!ran.unguarded_ms) throw std::runtime_error(ran.error);
        recorded.push_back(ran.recorded_ms);
        plain.push_back(*ran.unguarded_ms);
    }
    print_pair("GPU engine", workbook::median(recorded), "without recording", workbook::median(plain));
}

}  // namespace

void measure_engines() {
    for (const Work& work : {ids(1 << 20), tiled_multiplication(), reduction()}) {
        fmt::print("{}\n", work.name);
        print_pair("CPU engine", relaunch_ms(work.setup, true), "oclgrind --data-races", oclgrind_ms(work));
        if (work.size) print_pair("with checks off", relaunch_ms(work.setup, false), "PoCL", pocl_ms(work));
    }
    measure_growth();
    measure_gpu();
}

}  // namespace wb
