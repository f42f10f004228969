// A launch that runs in place, behind the screen and with shortcuts, finds what the full check finds.
#include "engine/cpu/in_place.hpp"

#include <random>

#include "engine/cpu/engine.hpp"
#include "support/kernels.hpp"

namespace wb::test {
namespace {

// Each step of the script is one kind of access, with its own rule for the index and for who takes part.
constexpr const char* kScriptedKernel = R"(
struct Step { int kind, share, stride, shift, every, local; };
struct Script { Step step[5]; };
__global__ void k(int* d, int* out, Script script) {
    __shared__ int s[512];
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (const Step step : script.step) {
        const int first = step.local ? blockIdx.x * blockDim.x : 0;
        const int moved = (t - first) / step.share * step.stride + step.shift;
        const int at = (first + (step.local ? moved % blockDim.x : moved)) % 16384;
        if (step.kind == 0) __syncthreads();
        if (t % step.every != 0) continue;
        if (step.kind == 1) sum += d[at];
        if (step.kind == 2) d[at] = t;
        if (step.kind == 3) atomicAdd(d + at, 1);
        if (step.kind == 4) sum += s[(at - first) & 511] * 3;
        if (step.kind == 5) s[(at - first) & 511] = t;
        if (step.kind == 6) sum += ((int2*)d)[at / 2].x * ((int2*)d)[at / 2].y;
        if (step.kind == 7) ((char*)d)[at] = 1;
    }
    out[t] = sum;
})";

Bytes random_script(std::mt19937& random) {
    const auto one_of = [&](std::initializer_list<int> choices) { return choices.begin()[random() % choices.size()]; };
    std::vector<int> script;
    for (int step = 0; step < 5; ++step)
        script.insert(script.end(),
                      {one_of({0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4, 4, 5, 5, 6, 7}),
                       one_of({1, 1, 1, 1, 1, 1, 2, 16, 32}), one_of({1, 1, 1, 1, 1, 1, 2, 33}),
                       one_of({0, 0, 0, 0, 1, 16, 32, 8192}), one_of({1, 1, 1, 1, 2, 64}), one_of({0, 1, 1})});
    const auto bytes = std::as_bytes(std::span(script));
    return {bytes.begin(), bytes.end()};
}

std::vector<std::tuple<FaultKind, uint32_t, uint32_t, ThreadNumber, uint64_t>> keys_of(
    const std::vector<Fault>& faults) {
    std::vector<std::tuple<FaultKind, uint32_t, uint32_t, ThreadNumber, uint64_t>> keys;
    keys.reserve(faults.size());
    for (const Fault& f : faults) keys.emplace_back(f.kind, f.actor.line, f.other.line, f.actor.thread, f.count);
    return keys;
}

TEST_CASE("in place, random patterns of accesses leave the same memory and have the same faults") {
    constexpr uint32_t kCells = 16384, kCases = 1500;
    const launch::BuildPointer build = compiled(kScriptedKernel);
    const std::string& symbol = build->kernels.front().symbol;
    const cpu::Program plain = cpu::decode(build->module, symbol),
                       quick = cpu::decode(build->module, symbol, {.shortcuts = true});
    cpu::Engine engine;
    Trace expected, got;
    uint32_t racy = 0, cleared = 0, doubted = 0;
    for (uint32_t seed = 0; seed < kCases; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const uint64_t defined_bytes = std::array{kCells * 4, kCells * 4, 400U, 0U}[random() % 4];
        Bytes before(size_t{kCells} * 4), marks(before.size());
        for (size_t i = 0; i < defined_bytes; ++i) {
            before[i] = static_cast<std::byte>(i % 5);
            marks[i] = std::byte{1};
        }
        const auto buffer = [&](const char* name, uint64_t address) {
            return BufferSpec{name,
                              Scalar::Int,
                              {kCells},
                              Fill::Given,
                              0,
                              std::make_shared<Bytes>(before),
                              std::make_shared<Bytes>(marks),
                              address};
        };
        const std::array<uint64_t, 2> addresses = {uint64_t{16} << 40, uint64_t{17} << 40};
        const auto pointer = [](uint64_t address) {
            Bytes bytes(sizeof address);
            write_as(bytes.data(), address);
            return bytes;
        };
        // One shape in ten is large enough to be spread over the cores.
        const Shape shape = seed % 10 == 0 ? Shape{{64}, {128}}
                                           : std::array<Shape, 3>{{{{1}, {64}}, {{3}, {64}}, {{2}, {48}}}}[seed % 3];
        const Launch launch{.shape = shape,
                            .arguments = {pointer(addresses[0]), pointer(addresses[1]), random_script(random),
                                          buffer("d", addresses[0]), buffer("out", addresses[1])},
                            .seed = seed % 2};
        engine.run(plain, launch, expected, {.notes_touched = true});

        std::array<Bytes, 2> memory = {before, before};
        const ByteSet defined({0, defined_bytes});
        cpu::MemoryPlan plan;
        cpu::InPlace in_place{{{addresses[0], memory[0], &defined}, {addresses[1], memory[1], &defined}}, plan};
        engine.run(quick, launch, got, {.in_place = &in_place});
        REQUIRE(keys_of(got.faults) == keys_of(expected.faults));
        for (size_t i = 0; i < memory.size(); ++i) {
            REQUIRE(memory[i] == expected.buffers[i].bytes);
            REQUIRE(in_place.memory[i].touched == expected.buffers[i].touched);
        }
        engine.undo();
        REQUIRE(memory[0] == before);

        const cpu::RegionPlan& region = plan.regions[1];
        const bool races = std::ranges::any_of(
            got.faults, [](const Fault& f) { return f.kind == FaultKind::Race && f.space == Space::Global; });
        racy += races ? 1 : 0;
        cleared += region.keeps_reads && !region.in_full ? 1 : 0;
        doubted += region.in_full && got.faults.empty() ? 1 : 0;
    }
    CHECK(racy > kCases / 10);
    CHECK(cleared > kCases / 10);
    CHECK(doubted == 0);
}

}  // namespace
}  // namespace wb::test
