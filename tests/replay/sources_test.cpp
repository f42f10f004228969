// Where a value came from and what it affects, with both compilers.
#include <fmt/ranges.h>

#include <random>

#include "launch/runner.hpp"
#include "replay/flow/rounds.hpp"
#include "support/cli.hpp"
#include "support/kernels.hpp"
#include "support/referee.hpp"
#include "view/cell_names.hpp"

namespace wb::test {
namespace {

// The kernels of one source, compiled once.
class FlowBench {
public:
    explicit FlowBench(std::string code) : source_{"flow.cu", std::move(code)} {}

    launch::DebugRunPointer debug(const std::string& kernel, Shape shape, std::map<std::string, std::string> arguments,
                                  uint32_t seed = 0) {
        if (!build_) build_ = launch::build(compiler(), source_, "");
        REQUIRE_MESSAGE(build_->module != nullptr, build_->log);
        const launch::LaunchResultPointer result = launcher_.launch(build_, {.source = source_,
                                                                             .kernel = kernel,
                                                                             .shape = shape,
                                                                             .extent = {shape.threads()},
                                                                             .arguments = std::move(arguments),
                                                                             .seed = seed});
        REQUIRE_MESSAGE(result->ran(), result->refusal);
        return runner_.debug_run(result);
    }
    replay::Dataflow flow(const std::string& kernel, Shape shape = {{1}, {32}},
                          std::map<std::string, std::string> arguments = {}) {
        return replay::Dataflow(debug(kernel, shape, std::move(arguments))->input);
    }

private:
    compile::Source source_;
    launch::BuildPointer build_;
    launch::Launcher launcher_;
    launch::DebugRunner runner_;
};

std::string cells_named(const replay::Dataflow& flow, const replay::RelatedCells& found, bool back) {
    std::vector<std::string> parts;
    for (size_t i = 0; i < found.arrays.size(); ++i)
        if (const std::vector<int64_t>& cells = back ? found.arrays[i].read : found.arrays[i].written; !cells.empty())
            parts.push_back(flow.arrays()[i].spec.name + " " + view::list_of_cells(cells, SIZE_MAX));
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string sources_in(const replay::Dataflow& flow, const std::string& array, uint32_t cell) {
    return cells_named(flow, flow.sources_of({index_of_array(flow.arrays(), array), cell}), true);
}

std::string effects_in(const replay::Dataflow& flow, const std::string& array, uint32_t cell) {
    return cells_named(flow, flow.effects_of({index_of_array(flow.arrays(), array), cell}), false);
}

constexpr const char* kFlowKernels = R"(
#define T threadIdx.x
struct Pair { int x, y; };
__constant__ float weights[4];
__device__ int table[32];
__device__ __noinline__ Pair swapped(Pair p) { return {p.y, p.x}; }
__device__ void add_to(int* sum, int v) { *sum += v; }
__device__ int total(const int* a, int n) { return n == 0 ? 0 : a[n - 1] + total(a, n - 1); }
__global__ void gather(const int* a, const int* at, int* out) { out[T] = a[at[T]]; }
__global__ void branch(const int* a, const int* b, int* out) { if (b[T] % 2) out[T] = a[T]; else out[T] = 7; }
__global__ void compare(const int* a, int* out) { out[T] = a[T] > 3; }
__global__ void overwritten(const int* a, int* out) { int v = a[0]; out[T] = v; v = a[1]; out[T] = v; }
__global__ void local(const int* a, int* out) {
    int own[4];
    for (int i = 0; i < 4; ++i) own[i] = a[i * 8];
    out[T] = own[T % 4];
}
__global__ void calls(const int* a, int* out) {
    Pair p = swapped({a[1], a[2]});
    int sum = 0;
    add_to(&sum, p.x);
    out[T] = sum + (T == 1 ? total(a + 10, 3) : 0);
}
__global__ void structs(const Pair* a, Pair* out) { if (T < 16) out[T] = a[15 - T]; }
__global__ void vectors(const float4* a, float4* out) { if (T < 8) { float4 v = a[T]; out[T] = make_float4(v.w, v.x + v.y, 0, v.z); } }
__global__ void bytes(const int* a, int* out) { memcpy(&out[T], &a[31 - T], 4); }
__global__ void library(const float* a, float* out) { out[T] = powf(a[T], weights[1]) + sinf(a[0]); }
__global__ void shuffles(const double* a, double* out) { double v = a[T]; out[T] = v + __shfl_xor_sync(~0u, v, 4); }
__global__ void votes(const int* a, int* out) { out[T] = __ballot_sync(T < 4 ? 0xF : ~0xF, a[T] > 1); }
__global__ void counted(const int* a, int* out) { out[T] = __syncthreads_count(T < 3 && T > 0 ? a[T] : 0); }
__global__ void atomics(const int* a, int* sum, int* seen) { int i = blockIdx.x * 32 + T; seen[i] = atomicAdd(&sum[T % 2], a[i]); }
__global__ void exchange(const int* a, int* out) { if (T < 2) atomicExch(out, a[T]); }
__global__ void device(const int* a, int* out) { table[T] = a[T]; __syncthreads(); out[T] = table[31 - T]; }
__global__ void heap(const int* a, int* out) { int* p = (int*)malloc(8); p[0] = a[T]; p[1] = a[0]; out[T] = p[0]; free(p); }
__global__ void in_place(int* a) { if (T % 2) a[T] += a[T - 1]; }
__global__ void stray(const int* a, int* out) { int v = a[T]; v = a[T + 16]; out[T] = v; }

__global__ void tree(const int* a, int* out) {
    __shared__ int part[16];
    part[T] = a[blockIdx.x * 16 + T];
    __syncthreads();
    for (int d = 8; d > 0; d /= 2) {
        if (T < d) part[T] += part[T + d];
        __syncthreads();
    }
    if (T == 0) out[blockIdx.x] = part[0];
}
__global__ void scan(const int* a, int* out) {
    __shared__ int one[8], two[8];
    int *from = one, *to = two;
    from[T] = a[T];
    for (int stride = 1; stride < 8; stride *= 2) {
        __syncthreads();
        to[T] = from[T] + (T >= stride ? from[T - stride] : 0);
        int* next = from; from = to; to = next;
    }
    out[T] = from[T];
}
__global__ void warp_sum(const int* a, int* out) {
    int v = a[T];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (T == 0) out[0] = v;
}
__global__ void global_tree(int* a) {
    for (int d = 1; d < 8; d *= 2) {
        if (T % (2 * d) == 0) a[blockIdx.x * 8 + T] += a[blockIdx.x * 8 + T + d];
        __syncwarp(0xFF);
    }
})";

// "loaded, d = 8, ...: 80 from 16 in 4"
std::string rounds_in(const replay::Dataflow& flow, uint32_t block) {
    const replay::Rounds rounds = rounds_of(flow, block, "");
    std::vector<std::string> labels;
    labels.reserve(rounds.rows.size());
    for (const replay::Rounds::Row& row : rounds.rows) labels.push_back(row.label);
    const replay::Rounds::Place root = rounds.richest().value_or(replay::Rounds::Place{});
    const replay::Rounds::Tree tree = rounds.tree_of(root);
    return fmt::format("{}: {} from {} in {}", fmt::join(labels, ", "),
                       rounds.rows.at(root.row).cells.at(root.column).value, tree.leaves, tree.rounds);
}

TEST_CASE("sources are followed through every way that a value can take, and rounds draw their trees") {
    for (const bool with_clang : {false, true}) {
        CAPTURE(with_clang);
        const WithClang choice(with_clang);
        FlowBench bench(kFlowKernels);
        const auto out = [&](const std::string& kernel, uint32_t cell) {
            return sources_in(bench.flow(kernel), "out", cell);
        };
        CHECK(out("gather", 5) == "a [5]");
        CHECK(out("branch", 5) == "a [5]");
        CHECK(out("branch", 4).empty());
        CHECK(out("compare", 2) == "a [2]");
        CHECK(out("overwritten", 2) == "a [1]");
        CHECK(out("local", 6) == "a [16]");
        CHECK(out("calls", 0) == "a [2]");
        CHECK(out("calls", 1) == "a [2], [10]–[12]");
        CHECK(sources_in(bench.flow("structs", {{1}, {32}}, {{"a", "int[32]=iota"}, {"out", "int[32]"}}), "out", 3) ==
              "a [29]");
        CHECK(out("vectors", 5) == "a [4]–[5]");
        CHECK(out("vectors", 6).empty());
        CHECK(sources_in(bench.flow("bytes", {{1}, {32}}, {{"a", "int[32]=iota"}, {"out", "int[32]=0"}}), "out", 1) ==
              "a [30]");
        CHECK(out("library", 1) == "a [0]–[1]; weights [1]");
        CHECK(out("shuffles", 1) == "a [1], [5]");
        CHECK(out("votes", 1) == "a [0]–[3]");
        CHECK(out("counted", 9) == "a [1]–[2]");
        CHECK(out("exchange", 0) == "a [1]");
        CHECK(out("device", 1) == "a [30]");
        CHECK(out("heap", 3) == "a [3]");
        CHECK(out("stray", 20).empty());
        CHECK(sources_in(bench.flow("in_place"), "a", 3) == "a [2]–[3]");
        CHECK(effects_in(bench.flow("in_place"), "a", 2) == "a [3]");

        const replay::Dataflow atomics = bench.flow("atomics", {{2}, {32}}, {{"sum", "int[2]=0"}});
        CHECK_FALSE(atomics.usage().blocks_are_independent());
        CHECK(sources_in(atomics, "seen", 4) == "a [0], [2]; sum [0]");
        CHECK(effects_in(atomics, "a", 59) == "sum [1]; seen [61], [63]");

        const replay::Dataflow tree = bench.flow("tree", {{2}, {16}});
        CHECK(sources_in(tree, "out", 1) == "a [16]–[31]");
        CHECK(rounds_in(tree, 1) == "loaded, d = 8, d = 4, d = 2, d = 1: 376 from 16 in 4");
        CHECK(rounds_in(bench.flow("scan", {{1}, {8}}), 0) ==
              "loaded, stride = 1, stride = 2, stride = 4: 28 from 8 in 3");
        CHECK(rounds_in(bench.flow("warp_sum"), 0) ==
              "loaded, round 1, round 2, round 3, round 4, round 5: 496 from 32 in 5");
        CHECK(rounds_in(bench.flow("global_tree", {{2}, {8}}, {{"a", "int[16]=iota"}}), 1) ==
              "before, d = 1, d = 2, d = 4: 92 from 8 in 3");
    }
}

TEST_CASE("sources pass through an asynchronous copy into dynamic shared memory") {
    const launch::LaunchConfig config{.source = {.name = "copy.cu",
                                                 .text = R"(#include <cuda_pipeline.h>
        __global__ void k(const int* a, int* out) {
            extern __shared__ int tile[];
            __pipeline_memcpy_async(&tile[threadIdx.x * 2], &a[threadIdx.x * 2], 8);
            __pipeline_commit();
            __pipeline_wait_prior(0);
            __syncthreads();
            out[threadIdx.x] = tile[63 - threadIdx.x];
        })",
                                                 .capability = 80},
                                      .shape = {{1}, {32}},
                                      .extent = {64},
                                      .arguments = {{"a", "int[64]=iota"}},
                                      .shared_bytes = 256};
    launch::Runner runner;
    CHECK(sources_in(replay::Dataflow(runner.debug_run(runner.launch(config))->input), "out", 2) == "a [61]");
}

// Its whole graph is too large to keep, so only the blocks that matter are replayed.
TEST_CASE("a large launch gives the same answers block by block") {
    FlowBench bench(R"(__global__ void k(const float* a, float* out) {
        float sum = 0;
        for (int i = 0; i < 300; ++i) sum += a[blockIdx.x * 150 + i];
        out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
    })");
    const replay::Dataflow flow = bench.flow("k", {{128}, {256}});
    CHECK(flow.usage().blocks_are_independent());
    CHECK(sources_in(flow, "out", 600) == "a [300]–[599]");
    CHECK(effects_in(flow, "a", 310) == "out [256]–[767]");
}

// `a` is only ever data, and `pick` only chooses. Every operation on data is one that a change cannot slip through
// unseen.
std::string generated_flow_kernel(uint32_t seed) {
    constexpr auto kSteps = std::to_array<std::string_view>(
        {"$v = $w * 3 + a[$i];", "$v = $w + 5 * $x + 1;", "$v = pick[g] % 2 ? $w : a[(g + $n) % 128];",
         "if (pick[$i] % 3 == 0) $v += $w * 7 + a[g];",
         "for (unsigned k = 0; k < pick[g] % 3; ++k) $v = $v * 5 + a[(g + k * $n) % 128];",
         "__syncthreads(); tile[t] = $w; __syncthreads(); $v = tile[$i % 64];", "$v = __shfl_sync(~0u, $w, $i % 32);",
         "$v += 3 * __shfl_down_sync(~0u, $w, $n % 8);", "own[pick[g] % 4] = $w; $v = own[$i % 4];",
         "$v = mix({$w, $x}, pick[$i] % 2).x;",
         "__syncthreads(); scratch[g] = $w; __syncthreads(); $v = scratch[g ^ $n % 64];",
         "__syncthreads(); tile[t] = $x; __syncthreads(); atomicAdd(&tile[$i % 64], 3 * $w); __syncthreads(); $v = "
         "tile[t];",
         "$v = (unsigned)(((unsigned long long)$w << 32 | $x) % 4294967291u);", "$v = t * $n;"});
    std::mt19937 random(seed);
    std::string body;
    for (int step = 0; step < 14; ++step) {
        const std::string_view pattern = kSteps[random() % kSteps.size()];
        const auto number = random() % 100;
        const std::map<char, std::string> words = {{'v', fmt::format("v{}", random() % 3)},
                                                   {'w', fmt::format("v{}", random() % 3)},
                                                   {'x', fmt::format("v{}", random() % 3)},
                                                   {'n', std::to_string(number)},
                                                   {'i', fmt::format("(pick[g] + {}) % 128", number)}};
        for (size_t at = 0; at < pattern.size(); ++at)
            body += pattern[at] == '$' ? words.at(pattern[++at]) : std::string(1, pattern[at]);
        body += "\n";
    }
    return fmt::format(
        R"(__global__ void k{}(const unsigned* a, const unsigned* pick, unsigned* scratch, unsigned* out) {{
        __shared__ unsigned tile[64];
        unsigned t = threadIdx.x, g = blockIdx.x * 64 + t, own[4] = {{}}, v0 = a[g], v1 = 1, v2 = a[127 - g];
        {} out[g] = v0 + 9 * v1 + 81 * v2;
    }}
    )",
        seed, body);
}

TEST_CASE("in generated kernels, a cell changes with the inputs that are listed and with no other") {
    constexpr uint32_t kKernels = 24;
    std::string code =
        "struct Two { unsigned x, y; };\n__device__ Two mix(Two p, bool turn) { if (turn) return {p.y, p.x}; return p; "
        "}\n";
    for (uint32_t seed = 1; seed <= kKernels; ++seed) code += generated_flow_kernel(seed);
    for (const bool with_clang : {false, true}) {
        const WithClang choice(with_clang);
        FlowBench bench(code);
        size_t listed = 0, felt = 0;
        for (uint32_t seed = 1; seed <= kKernels; ++seed) {
            const launch::DebugRunPointer run = bench.debug(fmt::format("k{}", seed), {{2}, {64}},
                                                            {{"a", "uint[128]=random(0,1000000)"},
                                                             {"pick", "uint[128]=random(0,999,7)"},
                                                             {"scratch", "uint[128]"},
                                                             {"out", "uint[128]"}},
                                                            seed % 3);
            REQUIRE(run->findings.empty());
            const replay::Dataflow flow(run->input);
            const Trace& first = run->of->traced.trace;
            const cpu::Program optimised = cpu::decode(run->of->build->module, run->of->kernel->symbol);
            const auto changes_with = [&](uint32_t cell, auto is_changed) {
                Bytes input = first.buffers[0].bytes;
                for (size_t i = 0; i < 128; ++i)
                    if (is_changed(static_cast<int64_t>(i)))
                        write_as(&input[i * 4], static_cast<uint32_t>(random_bits(seed, i)));
                Launch launch = run->of->launch;
                auto& spec = std::get<BufferSpec>(launch.arguments[0]);
                spec.fill = Fill::Given;
                spec.contents = std::make_shared<Bytes>(input);
                Trace again;
                cpu::Engine().run(optimised, launch, again);
                return values_of(again.buffers[3])[cell] != values_of(first.buffers[3])[cell];
            };
            for (uint32_t cell = seed % 16; cell < 128; cell += 16) {
                INFO("clang ", with_clang, ", out[", cell, "] of\n", generated_flow_kernel(seed));
                const replay::RelatedCells found = flow.sources_of({3, cell});
                const std::vector<int64_t>& sources = found.arrays[0].read;
                CHECK(found.arrays[1].read.empty());
                CHECK_FALSE(changes_with(cell, [&](int64_t i) { return !std::ranges::binary_search(sources, i); }));
                for (const int64_t source : std::span(sources).first(std::min<size_t>(sources.size(), 3))) {
                    ++listed;
                    if (changes_with(cell, [&](int64_t i) { return i == source; })) ++felt;
                    CHECK(std::ranges::count(flow.effects_of({0, static_cast<uint32_t>(source)}).arrays[3].written,
                                             cell) == 1);
                }
            }
        }
        CHECK(listed > 300);
        CHECK(felt == listed);
    }
}

TEST_CASE("trace --sources lists a cell's inputs, and refuses a cell that there is not") {
    const auto sources = [](const std::string& cell) {
        return warpbook({"trace", "data/recordings/kernels/matmul_tiled.cu", "--grid=1", "--block=16,16",
                         "--arg=float[16x16]=iota", "--arg=float[16x16]=iota", "--arg=float[16x16]", "--arg=16",
                         "--sources", cell});
    };
    CHECK(sources("c[1][2]").output.find("c[1][2] comes from:\n  a: [16]–[31]\n  b: [2], [18], [34],") !=
          std::string::npos);
    CHECK(sources("a[7]").output.find("  a: [7]\n") != std::string::npos);
    for (const char* wrong : {"c[256]", "c[1][16]", "c", "d[0]"}) CHECK(sources(wrong).status == 2);
}

}  // namespace
}  // namespace wb::test
