// Wrong uses of textures, cooperative launches and cuBLAS. recorded_test.cpp compares the right ones with a GPU.
#include "launch/captured_launch.hpp"
#include "launch/debug_run.hpp"
#include "program/capture.hpp"
#include "program/run_text.hpp"
#include "replay/flow/dataflow.hpp"
#include "support/programs.hpp"

namespace wb::test {
namespace {

// One program holds every case, so that it is built once. Its argument chooses the case.
constexpr const char* kLibraryKernels = R"(#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <nvToolsExt.h>
#include <cstdio>
__global__ void fetch(cudaTextureObject_t t, float* to) { to[threadIdx.x] = tex1Dfetch<float>(t, threadIdx.x); }
__global__ void sample(cudaTextureObject_t t, float* to) { to[threadIdx.x] = tex2D<float>(t, threadIdx.x + 1.0f, 0.5f); }
__global__ void rotate(float* a, float* b, int missing, int quitter) {
    if (blockIdx.x == quitter) return;
    for (int round = 0, i = blockIdx.x * 8 + threadIdx.x; round < 3; ++round) {
        b[i] = a[(i + 8) % 32];
        if (2 * round != missing) cooperative_groups::this_grid().sync();
        a[i] = b[i] + 1;
        if (2 * round + 1 != missing) cooperative_groups::this_grid().sync();
    }
}
cudaTextureObject_t texture_of(cudaResourceDesc where, cudaTextureFilterMode filter = cudaFilterModePoint) {
    cudaTextureDesc how = {}; cudaTextureObject_t t = 0; how.filterMode = filter;
    return cudaCreateTextureObject(&t, &where, &how, nullptr), t;
}
template <class T = float> cudaResourceDesc line(void* p, size_t n = 32) {
    cudaResourceDesc where = {cudaResourceTypeLinear};
    return where.res.linear = {p, cudaCreateChannelDesc<T>(), n * sizeof(T)}, where;
}
int main(int, char** words) {
    float h[32], *a, *b, *fresh, one = 1, zero = 0; int missing = -1, quitter = -1; void* all[] = {&a, &b, &missing, &quitter};
    for (int i = 0; i < 32; ++i) h[i] = i;
    cudaMalloc(&a, 128); cudaMalloc(&b, 128); cudaMalloc(&fresh, 128); nvtxMarkA("start");
    cudaMemcpy(a, h, 128, cudaMemcpyDefault), cudaMemset(b, 0, 128), cudaDeviceSynchronize();
    cudaResourceDesc picture = {}; cudaArray_t& array = picture.res.array.array; auto format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&array, &format, 32, 1); cudaTextureObject_t t;
    cublasHandle_t blas; cublasCreate(&blas); const auto N = CUBLAS_OP_N;
    cudaStream_t apart; cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    switch (atoi(words[1])) {
)";
constexpr const char* kLibraryEnd = R"(
    }
    cudaDeviceSynchronize(), cudaMemcpy(h, b, 128, cudaMemcpyDefault), cudaGetLastError();
})";

struct LibraryCase {
    const char* code;
    const char* findings;  // as summary_of gives them, with @ for the case's own line
    const char* says = "";
};

constexpr auto kLibraryCases = std::to_array<LibraryCase>({
    // The first two are opened afterwards.
    {"cudaMemcpyToArray(array, 0, 0, a, 128, cudaMemcpyDefault); sample<<<1, 32>>>(texture_of(picture, "
     "cudaFilterModeLinear), b);",
     ""},
    {"cudaLaunchCooperativeKernel(rotate, 4, 8, all);", ""},

    {"sample<<<1, 32>>>(texture_of(picture), b);", "Read of unwritten memory:6"},
    {"fetch<<<1, 32>>>(texture_of(line(a + 0, 8)), b);", ""},
    {"t = texture_of(line(a)); cudaFree(a); fetch<<<1, 32>>>(t, b);", "device-memory-used-after-free:@"},
    {"t = texture_of(line(a)); cudaDestroyTextureObject(t); fetch<<<1, 32>>>(t, b);",
     "A texture object is not valid:5"},
    {"alignas(512) static float host[32]; fetch<<<1, 32>>>(texture_of(line(host)), b);",
     "host-pointer-used-on-device:@", "`t`"},
    {"sample<<<1, 32>>>(texture_of(line(a)), b);", "A texture is read with the wrong function:6", "linear memory"},
    {"fetch<<<1, 32>>>(texture_of(line<char>(a)), b);", "A texture is read as the wrong type:5"},
    {"fetch<<<1, 33>>>(texture_of(line(a, 64)), b);", "index-out-of-bounds:5 index-out-of-bounds:5"},
    {"cudaMemsetAsync(a, 0, 128, apart); fetch<<<1, 32>>>(texture_of(line(a)), b);",
     "Two streams use the same memory with no wait:@"},
    {"texture_of(line<int>(a), cudaFilterModeLinear);", "Linear filtering needs a texture that gives floats:18"},
    {"cudaMemcpy2DToArray(array, 0, 0, h, 128, 128, 2, cudaMemcpyDefault);", "A copy does not fit its CUDA array:@",
     "`array` has rows of 128 bytes"},
    {"cudaFreeArray(array), cudaFreeArray(array);", "device-memory-freed-twice:@"},

    // A barrier that is missing between two others, which must not hide it.
    {"missing = 2; cudaLaunchCooperativeKernel(rotate, 4, 8, all);", "A read races with a write:12", "grid.sync()"},
    {"missing = 3; cudaLaunchCooperativeKernel(rotate, 4, 8, all);", "A read races with a write:12"},
    {"quitter = 2; cudaLaunchCooperativeKernel(rotate, 4, 8, all);", "A block skips a grid-wide barrier:11"},
    {"rotate<<<4, 8>>>(a, b, -1, -1);", "grid.sync() needs a cooperative launch:11"},
    {"cudaLaunchCooperativeKernel(rotate, 641, 8, all);", "A cooperative launch has too many blocks:@", "640"},

    {"cublasSaxpy(blas, 32, &one, h, 1, b, 1);", "cuBLAS is given a host pointer:@", "`x`"},
    {"cublasSaxpy(blas, 32, &one, a, 1, b, 2);", "cuBLAS runs past the end of an array:@", "252 bytes of `b`"},
    {"cublasSgemm(blas, N, N, 4, 8, 2, &one, a, 4, b, 2, &one, fresh, 4);",
     "cuBLAS reads elements that were never written:@", "`fresh[0]`"},
    {"cublasSgemm(blas, N, N, 4, 8, 2, &one, a, 4, a, 2, &zero, fresh, 4);", "result-never-copied-back:@"},
    {"cublasSgemm(blas, N, N, 4, 8, 2, &one, a, 4, a, 2, &zero, fresh, 4); cublasSnrm2(blas, 32, fresh, 1, h);", ""},
    {"cublasSgemm(blas, N, N, 4, 8, 2, &one, a, 2, a, 8, &zero, b, 8);", "A leading dimension is too small:@", "`lda`"},
    {"cudaFree(a); cublasSdot(blas, 32, a, 1, b, 1, h);", "device-memory-used-after-free:@"},
    {"cublasSetStream(blas, apart); cublasSscal(blas, 32, &one, b, 1); cudaMemset(b, 0, 4);",
     "Two streams use the same memory with no wait:@"},
    {"cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE); cublasSscal(blas, 32, &one, b, 1);",
     "A scalar does not match cuBLAS's pointer mode:@"},
    {"cublasSscal(blas, 32, a, b, 1);",
     "A scalar does not match cuBLAS's pointer mode:@ device-pointer-read-on-host:@"},
    {"cublasDestroy(blas); cublasSscal(blas, 32, &one, b, 1);", "A cuBLAS handle is not valid:@"},
    {"cublasGetVector(32, 4, h, 1, a, 1);", "The two pointers of a cuBLAS transfer are swapped:@"},

    {"int count; cudaGetDeviceCount(&count); if (count < 2) return 0;", "", "compute capability 7.5"},
});

// Opens the launch as the window does, and looks at cell 3 of its first buffer. `sources` are in the second.
void check_opened(const program::RunRecord& record, float value, const std::vector<int64_t>& sources) {
    const auto step =
        std::ranges::find_if(record.steps, [](const program::Step& each) { return each.call.launch.has_value(); });
    REQUIRE(step != record.steps.end());
    const launch::LaunchConfig config = program::config_of(record.executable, step->call.launch.value());
    const launch::LaunchResultPointer result = launch::Launcher().launch(config.captured->build, config);
    REQUIRE_MESSAGE(result->ran(), result->refusal);
    const launch::DebugRunPointer debug_run = launch::DebugRunner().debug_run(result);
    CHECK(debug_run->as_written);
    CHECK(debug_run->findings.empty());
    CHECK_FALSE(launch::why_not_portable_to_gpu(*result).empty());
    CHECK(read_as<float>(&result->traced.trace.buffers.at(0).bytes.at(3 * sizeof(float))) == value);
    for (const replay::ReplayInput& input : {debug_run->input_as_written(), launch::optimised_replay_input(*result)}) {
        const replay::RelatedCells::OfArray found = replay::Dataflow(input).sources_of({0, 3}).arrays.at(1);
        CHECK((found.read.empty() ? found.written : found.read) == sources);
    }
}

TEST_CASE("each wrong use of a texture, a cooperative launch or cuBLAS is told its cause") {
    std::string code = kLibraryKernels;
    const auto first_line = static_cast<size_t>(std::ranges::count(code, '\n')) + 1;
    for (size_t i = 0; i < kLibraryCases.size(); ++i)
        code += fmt::format("case {}: {{ {} }} break;\n", i, kLibraryCases[i].code);
    program::BuildRequest request{.sources = {{"main.cu", code + kLibraryEnd}}};
    program::ProgramRunOptions run_options{.save_bytes = program::kSavedLaunchBytes};
    for (size_t i = 0; i < kLibraryCases.size(); ++i) {
        const LibraryCase& each = kLibraryCases[i];
        CAPTURE(std::string(each.code));
        request.arguments = {std::to_string(i)};
        const program::RunRecord record = run_request(request, run_options);
        run_options.built = record.executable;
        REQUIRE_MESSAGE(record.phase == program::RunRecord::Phase::Ended, logs_of(record));
        std::string wanted = each.findings, said;
        for (size_t at = 0; (at = wanted.find('@')) != std::string::npos;)
            wanted.replace(at, 1, std::to_string(first_line + i));
        CHECK(summary_of(record) == wanted);
        const std::vector<program::Finding> findings = program::findings_of(record);
        for (const program::Finding& finding : findings) said += finding.message + finding.advice;
        CHECK_MESSAGE(said.find(each.says) != std::string::npos, said);

        if (i == 0) check_opened(record, 3.5F, {3, 4});
        if (i == 1) check_opened(record, 30, {3, 11, 19});
        if (i + 1 == kLibraryCases.size()) CHECK(program::all_clear(record, findings).empty());
        if (i < 2) CHECK(record.coverage == analysis::SourceCoverage::Whole);
        for (const program::Step& step : record.steps)
            if (step.call.function == "cublasSgemm" && step.call.error.empty())
                CHECK(program::row_of(record, step).detail == "m = 4, n = 8, k = 2");
    }
}

TEST_CASE("the older cublas.h works without a handle") {
    const program::RunRecord record = run_code(R"(#include <cublas.h>
#include <cstdio>
int main() {
    float h[4] = {1, 2, 3, 4}, *a, *c;
    cublasInit(), cublasAlloc(4, 4, (void**)&a), cublasAlloc(4, 4, (void**)&c), cublasSetVector(4, 4, h, 1, a, 1);
    cublasSgemm('t', 'N', 2, 2, 2, 1, a, 2, a, 2, 0, c, 2), cublasSaxpy(4, 10, a, 1, c, 1);
    printf("%g ", cublasSdot(4, a, 1, c, 1));
    printf("%d ", cublasIsamax(4, c, 1));
    printf("%d", cublasGetError());
    cublasFree(a), cublasFree(c), cublasShutdown();
})");
    CHECK_MESSAGE(record.output == "460 4 0", logs_of(record));
    CHECK(program::findings_of(record).empty());
}

TEST_CASE("the rest of cuBLAS, and textures of three dimensions, are refused by name") {
    const std::array<std::pair<const char*, const char*>, 2> cases = {{
        {"#include <cublas_v2.h>\nint main() { float x = 0; cublasStrsv(nullptr, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, "
         "CUBLAS_DIAG_UNIT, 1, &x, 1, &x, 1); }",
         "cublasStrsv"},
        {"int main() { cudaArray_t a; auto f = cudaCreateChannelDesc<int>(); cudaMalloc3DArray(&a, &f, {2, 2, 2}); }",
         "3D"},
    }};
    on_all_cores(cases, [](const auto& each) {
        const program::RunRecord record = run_code(each.first);
        CHECK(record.phase == program::RunRecord::Phase::Refused);
        CHECK_MESSAGE(record.refusal.find(each.second) != std::string::npos, logs_of(record));
    });
}

}  // namespace
}  // namespace wb::test
