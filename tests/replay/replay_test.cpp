// What replays say of a launch: why a cell, the timeline, snapshots, two schedules and the counters of each line.
#include <set>

#include "launch/counters.hpp"
#include "launch/debug_run.hpp"
#include "replay/index_derivation.hpp"
#include "replay/schedules.hpp"
#include "support/kernels.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"
#include "view/memory_view.hpp"
#include "workbook/workbook.hpp"

namespace wb::test {
namespace {

launch::DebugRunPointer debugged(const std::string& code, const TestLaunch& call) {
    static launch::DebugRunner debug_runner;
    return debug_runner.debug_run(ran(code, call));
}

std::string why(const std::string& body, ThreadNumber thread,
                const TestLaunch& call = {{4}, {8}, {"int[4096]=0", "10"}}) {
    const auto debug_run = debugged(
        "__device__ int twice(int v) { return v * 2; }\n"
        "__global__ void k(int* data, int n) {\n" +
            body + "\n}",
        call);
    const auto found = derive_indices(debug_run->input, {"data"}, thread, std::nullopt, 2);
    REQUIRE(!found.empty());
    return found.back().text();
}

constexpr const char* kReverse = R"(__global__ void k(int* out) {
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x % 2 == 0)
        out[blockIdx.x * 64 + threadIdx.x] = tile[63 - threadIdx.x];
})";

TEST_CASE("an index is shown with the thread's own numbers") {
    CHECK(why("int id = threadIdx.x + threadIdx.y * gridDim.x; data[id] = id;", 3 * 32 + 5,
              {{1}, {32, 32}, {"int[1024]", "0"}}) == "threadIdx.x + threadIdx.y * gridDim.x = 5 + 3 * 1 = 8");
    CHECK(why("data[n - 1 - threadIdx.x] = 1;", 2) == "n - 1 - threadIdx.x = 10 - 1 - 2 = 7");
    CHECK(why("data[(blockIdx.x + 1) * n] = 1;", 16) == "(blockIdx.x + 1) * n = (2 + 1) * 10 = 30");
    CHECK(why("data[twice(threadIdx.x)] = 1;", 3) == "threadIdx.x * 2 = 3 * 2 = 6");
    CHECK(why("int* row = data + blockIdx.x * n; row[threadIdx.x] = 1;", 9) ==
          "blockIdx.x * n + threadIdx.x = 1 * 10 + 1 = 11");
    CHECK(why("for (int i = threadIdx.x; i < 16; i += blockDim.x) data[i] = 1;", 3) ==
          "threadIdx.x + blockDim.x = 3 + 8 = 11");
}

TEST_CASE("the timeline steps by line, warp, barrier and block, and back the same way") {
    const replay::Timeline timeline = record_timeline(debugged(kReverse, {{2}, {64}})->input);
    const auto stops = [&](replay::StepSize stride) {
        size_t count = 0;
        for (size_t at = 0; at < timeline.steps.size(); ++count) {
            const size_t next = timeline.next(at, stride);
            CHECK(timeline.previous(next, stride) == at);
            at = next;
        }
        return count;
    };
    CHECK(stops(replay::StepSize::Block) == 2);
    CHECK(stops(replay::StepSize::Barrier) == 4);
    CHECK(stops(replay::StepSize::Warp) == 8);
    CHECK(stops(replay::StepSize::Line) == timeline.steps.size());
    CHECK(timeline.steps[timeline.find(34, 6).value() - 1].lanes == 0x55555555);
    CHECK_FALSE(timeline.find(35, 6));
    CHECK(timeline.lines.at(3).divergent == 0);
    CHECK(timeline.lines.at(6).divergent == 4);
}

TEST_CASE("a seed shuffles the order of the steps, the same way each time") {
    const auto steps = [](uint32_t seed) {
        return record_timeline(debugged(kReverse, {{4}, {64}, {}, 0, seed})->input).steps;
    };
    CHECK(steps(3) == steps(3));
    CHECK(steps(3) != steps(0));
}

TEST_CASE("snapshots show shared memory, reads, and a launch part of the way through") {
    const auto debug_run = debugged(kReverse, {{2}, {64}});
    const auto memory_view = [&](const replay::MemoryRef& memory, std::optional<size_t> position) {
        return view::memory_view_of(take_snapshot(debug_run->input, memory, position));
    };
    CHECK(memory_view({"tile", 1}, {})->buffer.writer[5] == 69);
    CHECK(memory_view({"tile", 1, true}, {})->buffer.writer[63] == 64);
    CHECK(memory_view({"tile", 1, true}, {})->coverage.written == 32);
    const size_t one_block = record_timeline(debug_run->input).next(0, replay::StepSize::Block);
    CHECK(memory_view({"out"}, one_block)->coverage.written == 32);
    CHECK(memory_view({"out"}, one_block)->partial());
    CHECK(memory_view({"out"}, {})->buffer.bytes == debug_run->of->traced.trace.buffers[0].bytes);
    CHECK_THROWS_AS(memory_view({"tile", 2}, {}), InputError);
}

TEST_CASE("a race is shown in two orders that end differently") {
    const auto debug_run =
        debugged("__global__ void k(int* sum) { *sum += blockIdx.x + 1; *sum *= 2; }", {{2}, {1}, {"int[1]=0"}});
    const replay::Schedules both = two_schedules(debug_run->input, debug_run->findings.at(0).fault);
    CHECK(values_of(both.pair[0].trace.buffers[0]) == std::vector<double>{8});
    CHECK(values_of(both.pair[1].trace.buffers[0]) == std::vector<double>{10});
    CHECK(both.differing == std::vector<int64_t>{0});
}

TEST_CASE("findings follow the source as written, though the optimiser drops the access") {
    const auto debug_run = debugged(
        "__global__ void k(int* data) {\n int unused = data[1000];\n data[threadIdx.x] = 1; }", {{1}, {4}, {"int[4]"}});
    CHECK(debug_run->of->findings.empty());
    CHECK(summary_of(debug_run->findings) == "out-of-bounds:2");
}

TEST_CASE("nvcc has the last word on code that NVRTC lets through") {
    const auto drawn = compiled("__global__ void k(int* d) { __shared__ int s[20000]; s[*d] = 1; d[1] = s[d[2]]; }");
    const auto summary = launch::checked_by_nvcc(drawn);
    CHECK(summary->module == nullptr);
    CHECK(summary->explanation.problems.at(0).page->cause == "static-shared-too-large");
}

TEST_CASE("each line has its sectors and conflicts") {
    const auto debug_run = debugged(R"(__global__ void k(const float* in, float* out) {
        __shared__ float s[1024];
        s[threadIdx.x * 32] = in[threadIdx.x * 8];
        __syncthreads();
        out[threadIdx.x] = s[0];
    })",
                                    {{1}, {32}, {"float[256]=iota"}});
    const auto counters = launch::count_by_line(debug_run->of->traced.trace, record_timeline(debug_run->input));
    std::set<std::string> texts;
    for (const auto& [number, line] : counters.lines)
        for (const LineTraffic& traffic : line.traffic)
            texts.insert(
                fmt::format("{} {}{}", number, launch::describe(traffic), launch::is_wasteful(traffic) ? "!" : ""));
    CHECK(texts == std::set<std::string>{"3 load: 32 sectors!", "3 shared store: 31 conflicts!",
                                         "5 shared load: 0 conflicts", "5 store: 4 sectors"});
}

TEST_CASE("opened code gets a launch with as many dimensions as it uses") {
    workbook::Workbook book;
    book.open(compile::Source{"a.cl", "__kernel void k(__global int* a) { a[get_global_id(1)] = 0; }"});
    CHECK(book.config().shape.block.rank() == 2);
    book.open(compile::Source{"a.cu", "__global__ void k(int* a) { a[threadIdx.z] = 0; }"});
    CHECK(book.config().shape.block.rank() == 3);
}

}  // namespace
}  // namespace wb::test
