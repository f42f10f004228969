// The launch that a kernel opens with: right code is not blamed, and wrong code is not excused.
#include "launch/guess/guess.hpp"

#include <doctest/doctest.h>

#include "launch/guess/file_launch.hpp"
#include "workbook/code_change.hpp"

namespace wb::test {
namespace {

using OriginKind = launch::LaunchOrigin::Kind;

struct Guesser {
    void load(const compile::Source& source) {
        build = launch::build(compiler, source, "");
        REQUIRE(build->module);
    }
    void open(const std::string& kernel = {}) {
        launch::LaunchConfig config = workbook::plain_launch(build->request.source);
        config.kernel = kernel;
        guessed = launch::first_launch(compiler, build, {config});
        run();
    }
    void run() {
        result = launcher.launch(build, guessed.config);
        REQUIRE_MESSAGE(result->ran(), result->refusal);
    }
    void choose(const std::function<void(launch::LaunchConfig&)>& change) {
        const launch::LaunchConfig before = guessed.config;
        change(guessed.config);
        launch::note_choice(before, guessed.config, guessed.origin);
        run();
    }
    std::optional<launch::Doubt> doubt() {
        const launch::DebugRunPointer debug_run = runner.debug_run(result);
        REQUIRE_FALSE(debug_run->findings.empty());
        return launch::doubt_about(*debug_run, guessed, runner);
    }
    Dim3 extent_of(size_t buffer) const { return result->traced.trace.buffers.at(buffer).spec.extent; }

    compile::Compiler compiler;
    launch::Launcher launcher;
    launch::DebugRunner runner;
    launch::BuildPointer build;
    launch::GuessedLaunch guessed;
    launch::LaunchResultPointer result;
};

TEST_CASE_FIXTURE(Guesser, "right kernels open with no finding, and with their output covered") {
    load(launch::read_source("data/guess/right.cu"));
    for (const std::string& name : build->kernel_names) {
        CAPTURE(name);
        open(name);
        CHECK(runner.debug_run(result)->findings.empty());
        for (const BufferTrace& buffer : result->traced.trace.buffers)
            if (const analysis::Coverage coverage = analysis::coverage_of(buffer); coverage.written != 0)
                CHECK(coverage.written >= (name == "heat" ? 120 : coverage.cells));
    }
    open("tiled");
    CHECK(guessed.config.shape.block == Dim3{16, 16});
    CHECK(guessed.origin.whole_blocks);
    open("grey_image");
    CHECK(extent_of(1) == Dim3{3 * extent_of(0).x, extent_of(0).y});
    open("reduce");
    CHECK(guessed.config.shape.block == Dim3{256});
    CHECK(extent_of(1) == guessed.config.shape.grid);
    open("transpose");
    CHECK(extent_of(1) == Dim3{extent_of(0).y, extent_of(0).x});
    open("matrix_vector");
    CHECK(extent_of(0) == Dim3{extent_of(1).x, extent_of(2).x});
}

TEST_CASE_FIXTURE(Guesser, "wrong kernels open with their mistake, which is not put down to a guess") {
    load(launch::read_source("data/guess/wrong.cu"));
    for (const std::string& name : build->kernel_names) {
        CAPTURE(name);
        open(name);
        CHECK_FALSE(doubt());
    }
    // Nor once the learner has chosen a size that needs no check.
    open("no_check");
    choose([](launch::LaunchConfig& config) { config.extent = {64}; });
    CHECK_FALSE(doubt());
}

TEST_CASE_FIXTURE(Guesser, "a finding is doubted only for the parts that the learner did not choose") {
    load(launch::read_source("data/guess/right.cu"));
    open("brighten");
    choose([](launch::LaunchConfig& config) { config.shape.grid = {5}; });
    CHECK(result->findings.empty());
    open("matrix_vector");
    choose([](launch::LaunchConfig& config) { config.extent = {5, 70}; });
    CHECK(result->findings.empty());
    CHECK(extent_of(2) == Dim3{70});

    open("tiled");
    guessed.config.shape.block = {8, 8};
    run();
    CHECK(doubt().value().change == "Use blocks of 16 × 16");
    guessed.origin.chosen.emplace(launch::kBlockPart);
    CHECK_FALSE(doubt());

    open("grey");
    guessed.config.arguments.erase("rgb");
    run();
    CHECK(doubt().value().change == "Use 360 cells for rgb");
    choose([](launch::LaunchConfig& config) { config.arguments["rgb"] = "uchar[120]=iota"; });
    CHECK_FALSE(doubt());
}

constexpr const char* kScaleKernel = R"(#include <cmath>
#define CHECK(call) do { if ((call) != cudaSuccess) return 1; } while (0)
#define CEIL_DIV(a, b) (((a) + (b) - 1) / (b))
__global__ void scale(float* data, float by, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= by;
}
int div_up(int a, int b) { return a % b != 0 ? a / b + 1 : a / b; }
)";

std::optional<launch::guess::FileLaunch> launch_in(const std::string& host) {
    const std::string text = kScaleKernel + host;
    const launch::guess::SourceCode code(text);
    return launch::guess::file_launch(code, {.name = "scale", .parameters = {{.scalar = Scalar::Float}, {}, {}}}, {});
}

TEST_CASE("a launch is read through variables, macros, functions and each way of rounding up") {
    for (const std::string grid :
         {"int blocks = (n + 127) / 128;", "auto blocks = CEIL_DIV(n, threads);", "dim3 blocks(div_up(n, threads));",
          "int blocks = (int)ceil(n / 128.0);", "int blocks = std::ceil(static_cast<float>(n) / threads);",
          "int blocks = n / threads; if (n % threads) blocks++;", "dim3 blocks; blocks.x = (n - 1) / threads + 1;",
          "dim3 t{128}; const dim3 blocks = dim3((n + t.x - 1) / t.x, 1);",
          "int blocks = (n + 127) >> 7; if (blocks > 65535) blocks = 65535;"}) {
        CAPTURE(grid);
        const auto file = launch_in("void run(float* d, int n) { const int threads = 1 << 7; " + grid +
                                    " scale<<<blocks, threads, threads * sizeof(float)>>>(d, 2.5f, n); }\n"
                                    "int main(int argc, char** argv) { int n = 1000; if (argc > 1) n = atoi(argv[1]);"
                                    "float* d; CHECK(cudaMalloc((void**)&d, n * sizeof *d)); run(d, n); }");
        REQUIRE(file);
        CHECK(launch::guess::as_extent(file->launch.grid) == Dim3{8});
        CHECK(launch::guess::as_extent(file->launch.block) == Dim3{128});
        CHECK(file->launch.shared.x == 512);
        CHECK(file->launch.arguments.at(0).allocated == 4000);
        CHECK(file->launch.arguments.at(1).x == 2.5);
        CHECK(file->launch.line == 9);
    }
    CHECK_FALSE(launch_in("// scale<<<1, 1>>>(d, 1, 1);"));
    CHECK_FALSE(launch_in("int main() { int b = 1; for (int i = 0; i < 5; i++) b *= 2; scale<<<b, 32>>>(0, 1, 1); }")
                    ->launch.grid.known());
}

TEST_CASE("host code that is cut short or endless is read to an end") {
    const std::string whole =
        "#define A A B\n#define B A A\nint f(int n) { return f(n) + f(n); }\n"
        "int main() { int n = f(A); dim3 g(n, 2); if (n) scale<<<g, dim3(4, 4)>>>(d, 1, n); else for (;;) {} }";
    for (size_t length = 0; length < whole.size(); length += 7) CHECK_NOTHROW(launch_in(whole.substr(0, length)));
    CHECK_FALSE(
        launch_in("int main() { scale<<<" + std::string(5000, '-') + "1, 1>>>(); }").value().launch.grid.known());
}

TEST_CASE_FIXTURE(Guesser, "a file's launch is taken with its mistakes, also when it is scaled down") {
    const auto open_with = [&](const std::string& n, const std::string& bytes, const std::string& shape) {
        load({"main.cu", fmt::format("{}int main() {{ const int n = {}; float* d; cudaMalloc(&d, {}); "
                                     "scale<<<{}>>>(d, 3, n); }}",
                                     kScaleKernel, n, bytes, shape)});
        open();
    };
    open_with("1000", "n * sizeof(float)", "(n + 255) / 256, 256");
    CHECK(guessed.origin.kind == OriginKind::File);
    CHECK(launch_line(*result).text() == "scale<<<4, 256>>>(data, 3, 1000)");
    CHECK(result->traced.coverage.at(0).written == 1000);

    open_with("1000000", "n * sizeof(float)", "n / 256, 256");
    CHECK(guessed.origin.kind == OriginKind::ScaledFile);
    CHECK(guessed.config.shape.block == Dim3{256});
    CHECK(guessed.config.shape.threads() <= 4096);
    CHECK(result->traced.coverage.at(0).never() == 1'000'000 % 256);

    open_with("1 << 24", "n", "n / 512, 512");
    CHECK(extent_of(0).x * 4 == guessed.config.shape.threads());
    CHECK_FALSE(doubt());
}

TEST_CASE_FIXTURE(Guesser, "inferred buffers grow for a given grid and block, and are not padded") {
    const auto findings_in = [&](const char* file, const char* kernel) {
        load(launch::read_source(file));
        const launch::LaunchConfig config{build->request.source, kernel, {{2}, {32}}, {64}};
        guessed.config = launch::with_fitting_buffers(build, config);
        CHECK(guessed.config.shape == config.shape);
        run();
        return result->findings.size();
    };
    CHECK(findings_in("data/guess/right.cu", "grey") == 0);
    CHECK(extent_of(0) == Dim3{192});
    CHECK(findings_in("data/guess/wrong.cu", "right_neighbour") == 1);
}

}  // namespace
}  // namespace wb::test
