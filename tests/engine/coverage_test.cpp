// What learners' kernels use runs, in both builds, as it did on a GPU; the rest is refused by name and line.
// gpu_coverage_test makes the recording.
#include "platform/system.hpp"
#include "support/referee.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

std::string data(const std::string& name) { return platform::read_text("data/coverage/" + name, limits::kSourceBytes); }

TEST_CASE("every covered feature gives the GPU's values, and no findings") {
    const std::string recording = data("gpu.txt");
    const std::vector<std::string_view> recorded = lines_of(recording);
    const std::vector<CoverageCase> cases = coverage_cases();
    CHECK(cases.size() == recorded.size() - 1);
    for (const CoverageCase& each : cases) {
        CAPTURE(each.name);
        const auto check = [&](const Trace& trace, std::string_view build) {
            CAPTURE(build);
            CHECK(summary_of(analysis::findings_of(trace)) == "");
            CHECK(std::ranges::count(recorded, listing(each.name, trace)) == 1);
        };
        CHECK_MESSAGE(each.outcome->ran(), each.outcome->refusal);
        if (!each.outcome->ran()) continue;
        check(each.outcome->traced.trace, "optimised");
        CHECK_NOTHROW(check(run_stepping(*each.stepping, *each.outcome), "-G"));
    }
}

TEST_CASE("printf prints what it printed on the GPU") {
    const workbook::OutcomePointer outcome = ran(data("printf.cu"), {{1}, {1}});
    CHECK(outcome->traced.trace.output == data("printf.out"));
    CHECK(run_stepping(*workbook::build_for_stepping(compiler(), *outcome->build), *outcome).output ==
          data("printf.out"));
}

TEST_CASE("a kernel may include cuRAND and the profiler's header, and another library is Warpbook's limit") {
    const std::string kernel =
        "__global__ void k(unsigned* out) { curandState s; curand_init(2718, 3, 5, &s); *out = curand(&s); }";
    const auto outcome = ran("#include <cuda_profiler_api.h>\n#include <curand_kernel.h>\n" + kernel, {{1}, {1}});
    const double on_gpu = std::stod(platform::read_text("data/programs/monte_carlo.out", limits::kSourceBytes));
    CHECK(values_of(outcome->traced.trace.buffers[0]).at(0) == on_gpu);

    const auto including = [](const std::string& header) {
        return workbook::build(compiler(), {"k.cu", "#include <" + header + ">\n__global__ void k() {}"}, "");
    };
    CHECK(including("cutlass/cutlass.h")->refusal.find("cutlass/cutlass.h") != std::string::npos);
    const workbook::BuildPointer misspelt = including("curand_kernal.h");
    CHECK(misspelt->refusal == "");
    CHECK_FALSE(misspelt->explanation.empty());
}

TEST_CASE("what is left out is refused by name and line") {
    struct LeftOut {
        std::string header, statement, name;
    };
    const std::vector<LeftOut> cases = {
        {"", "out[0] = tex2D<float>(7, 0.5f, 0.5f);", "textures"},
        {"", "surf2Dwrite(1.0f, 7, 0, 0);", "surfaces"},
        {"#include <mma.h>",
         "using namespace nvcuda::wmma; fragment<accumulator, 16, 16, 16, float> f; fill_fragment(f, 0); "
         "store_matrix_sync(out, f, 16, mem_row_major);",
         "tensor cores"},
        {"#include <cooperative_groups.h>", "cooperative_groups::this_grid().sync();", "wider than a block"},
        {"", "asm volatile(\"bar.sync 1, 32;\");", "part of a block"},
        {"", "float* a = (float*)alloca(out[0]); a[threadIdx.x] = 1; out[0] = a[1];", "on the stack"},
        {"", "int r; asm(\"vmad.s32.s32.s32 %0, %1, %1, %1;\" : \"=r\"(r) : \"r\"(int(*out))); *out = r;", "vmad"},
        {"__global__ void z(float* out) {}", "*(void**)out = (void*)z;", "from a kernel"},
    };
    for (const LeftOut& each : cases) {
        CAPTURE(each.statement);
        const workbook::BuildPointer optimised =
            compiled(fmt::format("{}\n__global__ void k(float* out) {{\n{}\n}}", each.header, each.statement));
        for (const workbook::BuildPointer& build : {optimised, workbook::build_for_stepping(compiler(), *optimised)}) {
            const workbook::OutcomePointer outcome =
                workbook::Launcher().launch(build, {.kernel = "k", .shape = {{1}, {32}}, .extent = {256}});
            CHECK(outcome->status == workbook::Outcome::Status::Unsupported);
            CHECK_MESSAGE(outcome->refusal.find(each.name) != std::string::npos, outcome->refusal);
            CHECK(outcome->refusal_line == 3);
        }
    }
}

}  // namespace
}  // namespace wb::test
