// What learners' kernels use runs, in both builds, as it did on a GPU; the rest is refused by name and line.
// gpu_coverage_test makes the recording.
#include "platform/system.hpp"
#include "support/gpu_reference.hpp"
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
        CHECK_MESSAGE(each.result->ran(), each.result->refusal);
        if (!each.result->ran()) continue;
        check(each.result->traced.trace, "optimised");
        CHECK_NOTHROW(check(run_stepping(*each.stepping, *each.result), "-G"));
    }
}

TEST_CASE("printf prints what it printed on the GPU") {
    const launch::LaunchResultPointer result = ran(data("printf.cu"), {{1}, {1}});
    CHECK(result->traced.trace.output == data("printf.out"));
    CHECK(run_stepping(*launch::build_with_debug_info(compiler(), *result->build), *result).output ==
          data("printf.out"));
}

TEST_CASE("a kernel may include cuRAND and the profiler's header, and another library is Warpbook's limit") {
    const std::string kernel =
        "__global__ void k(unsigned* out) { curandState s; curand_init(2718, 3, 5, &s); *out = curand(&s); }";
    const auto result = ran("#include <cuda_profiler_api.h>\n#include <curand_kernel.h>\n" + kernel, {{1}, {1}});
    const double on_gpu = std::stod(platform::read_text("data/programs/monte_carlo.out", limits::kSourceBytes));
    CHECK(values_of(result->traced.trace.buffers[0]).at(0) == on_gpu);

    const auto including = [](const std::string& header) {
        return launch::build(compiler(), {"k.cu", "#include <" + header + ">\n__global__ void k() {}"}, "");
    };
    CHECK(including("cutlass/cutlass.h")->refusal.find("cutlass/cutlass.h") != std::string::npos);
    const launch::BuildPointer misspelt = including("curand_kernal.h");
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
        const launch::BuildPointer optimised =
            compiled(fmt::format("{}\n__global__ void k(float* out) {{\n{}\n}}", each.header, each.statement));
        for (const launch::BuildPointer& build : {optimised, launch::build_with_debug_info(compiler(), *optimised)}) {
            const launch::LaunchResultPointer result =
                launch::Launcher().launch(build, {.kernel = "k", .shape = {{1}, {32}}, .extent = {256}});
            CHECK(result->status == launch::LaunchResult::Status::Unsupported);
            CHECK_MESSAGE(result->refusal.find(each.name) != std::string::npos, result->refusal);
            CHECK(result->refusal_line == 3);
        }
    }
}

}  // namespace
}  // namespace wb::test
