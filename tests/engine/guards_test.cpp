// The GPU engine's recording and guards, proved with no GPU: the guarded PTX runs on the CPU engine.
#include "analysis/write_index.hpp"
#include "compile/desktop/toolchain.hpp"
#include "engine/cpu/address.hpp"
#include "engine/gpu/guards/recording.hpp"
#include "platform/system.hpp"
#include "support/hazards.hpp"
#include "support/recordings.hpp"

namespace wb::test {
namespace {

// What the GPU engine would report. The CPU engine must itself see nothing go wrong.
Trace run_guarded(const launch::Build& build, Launch launch) {
    constexpr uint64_t kStepsAllowed = 3'000'000;  // the CPU engine's clock counts steps
    const gpu::Instrumented guarded = gpu::instrument(*build.module);
    const gpu::Recording recording(launch, guarded.sites);
    const gpu::Placement placement{cpu::address::of_buffer(launch.buffers().size()), cpu::address::of_buffer(0),
                                   cpu::address::kWindowBits, UINT32_MAX, kStepsAllowed};
    const gpu::Table table = recording.table(placement);
    const auto table_bytes = std::as_bytes(std::span(&table, 1));
    launch.symbols[gpu::kTableSymbol].assign(table_bytes.begin(), table_bytes.end());
    launch.arguments.emplace_back(
        BufferSpec{"records", Scalar::UChar, {static_cast<uint32_t>(recording.bytes())}, Fill::Constant});
    launch.checks = false;

    Trace trace;
    const auto module = std::make_shared<ptx::Module>(ptx::parse(guarded.ptx, build.request.source.name));
    cpu::Engine().run(cpu::decode(module, build.kernel("").symbol), launch, trace, {.cores = 1});
    REQUIRE(summary_of(analysis::findings_of(trace)) == "");
    const Bytes records = trace.buffers.back().bytes;
    trace.buffers.pop_back();
    const auto download = [&](uint64_t address, std::span<std::byte> into) {
        std::ranges::copy(std::span(records).subspan(address - placement.records, into.size()), into.begin());
    };
    recording.read(download, placement, trace);
    return trace;
}

TEST_CASE("recording changes no result, and gives the CPU engine's writers") {
    for (const RecordedCase& each : recorded_cases()) {
        if (!each.recorded.contains("buffers") || each.name == "matmul_tiled") continue;
        CAPTURE(each.name);
        const auto result = ran(each.code, each.call);
        const Trace guarded = run_guarded(*result->build, result->launch);
        check_buffers(guarded, each);
        CHECK(guarded.faults.empty());
        CHECK(analysis::compare(result->traced.trace, guarded).different == 0);
    }
}

TEST_CASE("blocks are recorded in the order that they ran, by the counter and by the clock") {
    for (const uint32_t blocks : {50U, gpu::kMaxCountedBlocks + 1}) {
        const auto result = ran("__global__ void k() {}", {.grid = {blocks}, .seed = 5});
        CHECK(std::ranges::equal(run_guarded(*result->build, result->launch).blocks, result->traced.trace.blocks, {},
                                 &BlockTrace::position, &BlockTrace::position));
    }
}

TEST_CASE("guards drop stray accesses and end endless loops") {
    for (const Hazard& hazard : hazards()) {
        CAPTURE(hazard.code);
        const auto result = ran(hazard.code, hazard.call);
        const Trace guarded = run_guarded(*result->build, result->launch);
        REQUIRE(guarded.faults.size() == 1);
        CHECK(guarded.faults[0].kind == hazard.kind);
        CHECK(guarded.faults[0].actor.line == hazard.line);
        CHECK(guarded.buffers[0].before.count == result->traced.trace.buffers[0].before.count);
        CHECK(guarded.buffers[0].after.count == result->traced.trace.buffers[0].after.count);
    }
}

TEST_CASE("guarded PTX is accepted by NVIDIA's assembler") {
    const platform::TemporaryFolder folder;
    for (const RecordedCase& each : recorded_cases()) {
        platform::write_text(folder.path() / "guarded.ptx", gpu::instrument(*compiled(each.code)->module).ptx);
        const auto assembler = compile::Toolchain::find().nvcc.parent_path() / "ptxas";
        const platform::ProcessResult finished =
            platform::run_tool({assembler, "-O0", "-arch=sm_75", "guarded.ptx"}, folder.path());
        CHECK_MESSAGE(finished.status == 0, each.name, finished.errors);
    }
}

}  // namespace
}  // namespace wb::test
