// Running a program: its files and options, Warpbook's limits, and what is left afterwards.
#include <algorithm>
#include <thread>

#include "launch/captured_launch.hpp"
#include "launch/debug_run.hpp"
#include "platform/process.hpp"
#include "program/capture.hpp"
#include "program/open_program.hpp"
#include "program/run_text.hpp"
#include "support/kernels.hpp"
#include "support/programs.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;
using Phase = program::RunRecord::Phase;

platform::ProcessResult warpbook_run(std::vector<std::string> words, const fs::path& folder = {}) {
    words.insert(words.begin(), {platform::program_path("warpbook"), "run"});
    return platform::run_tool(words, folder);
}

TEST_CASE("the first program runs, and its wrong numbers are explained") {
    const platform::ProcessResult finished = warpbook_run({"--timeline", "../assets/programs/first_program.cu"});
    CHECK(finished.status == 0);
    CHECK(std::ranges::count(finished.output, '\n') == 1024);
    CHECK(finished.errors.find("printf's format does not fit its values") != std::string::npos);
    CHECK(finished.errors.find("first_program.cu:16  test<<<1, 1024>>>") != std::string::npos);
}

TEST_CASE("names, options and arguments stay text, and files are read as users save them") {
    const platform::TemporaryFolder folder;
    const fs::path odd = folder.path() / "año $HOME `x`, y";
    fs::create_directories(odd / "inc $x");
    platform::write_text(odd / "inc $x/k.cuh", "__global__ void k(int* p) {\r\n p[1] = 1; }\r\n");
    platform::write_text(
        odd / "más $y.cu",
        "\xEF\xBB\xBF#include <cstdio>\r\n#include <k.cuh>\r\nint main(int, char** v) { int* p; cudaMalloc(&p, 4);\r\n"
        "k<<<1, 1>>>(p); cudaFree(p); printf(\"%s %s %s\", __FILE__, SAID, v[1]); return 7; }");
    const platform::ProcessResult finished =
        warpbook_run({"más $y.cu", "-I", "inc $x", "-DSAID=\"$(a), b\"", "--", "--timeline"}, odd);
    CHECK_MESSAGE(finished.output == "más $y.cu $(a), b --timeline", finished.errors);
    CHECK(finished.status == 7);
    CHECK(finished.errors.find("k.cuh:2: error: Write past the end") != std::string::npos);
}

TEST_CASE("a call that cannot be used is refused before anything is built") {
    for (const std::vector<std::string>& words :
         std::vector<std::vector<std::string>>{{},
                                               {"missing.cu"},
                                               {"data/programs/trap.cu", "12"},
                                               {"data/programs/trap.cu", "-D"},
                                               {"-D1", "data/programs/trap.cu"},
                                               {"--lang=xx", "data/programs/trap.cu"},
                                               {"data/programs/trap.cu", "--lang"},
                                               {"-lfoo"}}) {
        const platform::ProcessResult finished = warpbook_run(words);
        CHECK(finished.status == 2);
        CHECK(finished.errors.starts_with("warpbook: "));
    }
}

TEST_CASE("a build error is explained, and what is outside the runtime is refused by name") {
    const program::RunRecord broken = run_code("__global__ void k() {}\nint main() { k(); }");
    REQUIRE(broken.phase == Phase::NotBuilt);
    CHECK(broken.executable->build_logs.at(0).explanation.problems.at(0).lines() == std::vector<uint32_t>{2});

    const program::RunRecord graph = run_code("int main() { cudaGraph_t g; cudaGraphCreate(&g, 0); }");
    CHECK(graph.phase == Phase::Refused);
    CHECK(graph.refusal.find("cudaGraphCreate") != std::string::npos);
    const program::RunRecord library = run_code("#include <cufft.h>\nint main() { cufftHandle h; cufftCreate(&h); }");
    CHECK(library.refusal.find("cufft") != std::string::npos);

    const program::RunRecord host_side = run_code(
        "#include <curand.h>\nint main() { curandGenerator_t g; curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT); "
        "}");
    CHECK(host_side.refusal.find("curandCreateGenerator") != std::string::npos);

    const program::RunRecord texture = run_code(
        "#include <cstdio>\n__global__ void k(cudaTextureObject_t t, float* p) {\n*p = tex3D<float>(t, 0, 0, 0); }\n"
        "int main() { puts(\"before\"); k<<<1, 1>>>(0, nullptr); puts(\"after\"); }");
    CHECK(texture.phase == Phase::Refused);
    CHECK(texture.refused_at.line == 3);
    CHECK(texture.output == "before\n");
}

TEST_CASE("-rdc=true lets a kernel call a function in another file") {
    const program::RunRecord record = run_request(
        {.sources = {{"a.cu",
                      "#include <cstdio>\n__device__ int f();\n__global__ void k() { printf(\"%d\", f()); }\n"
                      "int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }"},
                     {"b.cu", "__device__ int f() { return 42; }"}},
         .nvcc = {.relocatable = true}});
    CHECK_MESSAGE(record.output == "42", logs_of(record));
}

TEST_CASE("cancelling ends an endless program, the processes that it started, and its files") {
    std::stop_source stop;
    std::optional<program::ProgramRun> run(std::in_place);
    const auto stop_once_running = [&] {
        if (run->record.output.ends_with('\n') && run->record.progress) stop.request_stop();
    };
    run->perform({.sources = {{"main.cu", R"(#include <cstdio>
#include <unistd.h>
__global__ void spin(volatile int* flag) { while (*flag == 0) {} }
int main() {
    int child = fork(), *flag;
    while (child == 0) pause();
    printf("%d %d\n", getpid(), child);
    cudaMallocManaged(&flag, 4);
    spin<<<1, 1>>>(flag);
})"}},
                  .checks = false},
                 {.changed = stop_once_running}, stop.get_token());
    CHECK(run->record.phase == Phase::Cancelled);
    // A process that has ended, but that nobody has asked about yet, no longer has a program.
    for (const std::string& id : program::words_of(run->record.output)) {
        const auto lives = [&] { return fs::exists("/proc/" + id + "/exe"); };
        // Even a killed one needs a turn on a processor in which to go.
        for (int tries = 0; tries < 6000 && lives(); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        CHECK_FALSE(lives());
    }
    const fs::path folder = run->record.executable->folder();
    run.reset();
    CHECK_FALSE(fs::exists(folder));
}

constexpr const char* kLoop = R"(__device__ int bump = 1;
__global__ void add(int* data, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] += bump; }
__global__ void last(int* data) { data[0] = 0; }
int main() { int *d, two = 2; cudaMalloc(&d, 64 * sizeof(int)); cudaMemset(d, 0, 64 * sizeof(int));
    cudaMemcpyToSymbol(bump, &two, sizeof two);
    for (int i = 0; i < 50; i++) add<<<2, 32>>>(d, 64);
    for (int i = 0; i < 21000; i++) cudaDeviceSynchronize();
    last<<<1, 1>>>(d); cudaMemcpy(&two, d, sizeof two, cudaMemcpyDeviceToHost); cudaFree(d); })";

TEST_CASE("what is kept is bounded and said, and a kept launch can be changed and stepped") {
    const program::RunRecord record = run_code(kLoop, {.save_bytes = 1 << 20, .save_launch = 40});
    CHECK(record.steps.size() == program::RunRecord::kMaxSteps + 1);
    CHECK(program::notes_on(record, true).size() == 2);
    std::map<uint32_t, const journal::LaunchRecord*> saved;
    for (const program::Step& step : record.steps)
        if (step.call.launch && step.call.launch->saved) saved[step.call.launch->number] = &*step.call.launch;
    CHECK(saved.size() < 16);
    CHECK(saved.contains(51));

    launch::LaunchConfig config = program::config_of(record.executable, *saved.at(40));
    config.shape.grid.x = 1;
    config.arguments["n"] = "20";
    const launch::LaunchResultPointer result = launch::Launcher().launch(config.captured->build, config);
    REQUIRE(result->ran());
    const std::vector<double> values = values_of(result->traced.trace.buffers.at(0));
    CHECK(values[19] == 80);
    CHECK(values[20] == 78);
    CHECK(launch::DebugRunner().debug_run(result)->as_written);
}

TEST_CASE("a build that takes too long is ended") {
    const program::RunRecord record = run_request({.sources = {{"main.cu", "int main() {}"}}, .build_seconds = 0});
    CHECK(record.phase == Phase::Refused);
    CHECK(record.refusal == "nvcc was stopped after 0 seconds.");
}

TEST_CASE("a build that takes too much memory is ended") {
    std::string code = "#define M0 x x x x x x x x\n";
    for (int i = 1; i < 12; ++i) code += fmt::format("#define M{0} TWICE(TWICE(TWICE(M{1})))\n", i, i - 1);
    const program::RunRecord record = run_code("#define TWICE(a) a a\n" + code + "M11\n");
    CHECK(record.phase == Phase::Refused);
    CHECK(record.refusal.find("memory") != std::string::npos);
}

TEST_CASE("a loop that allocates and frees does not fill the record") {
    using program::RunRecord;
    RunRecord record;
    for (uint32_t id = 1; id <= 2 * RunRecord::kMaxFreed; ++id)
        for (const auto kind : {journal::ApiCall::Kind::Allocate, journal::ApiCall::Kind::Free})
            record.add({.kind = kind, .to = {journal::MemoryKind::Device, id}, .bytes = 1});
    CHECK(record.allocations.size() <= RunRecord::kMaxFreed + RunRecord::kMaxSteps);
    CHECK(record.allocations.contains(1));
    CHECK(record.allocated_bytes == 2 * RunRecord::kMaxFreed);
}

TEST_CASE("a file that changed between being read and being opened is taken in") {
    const platform::TemporaryFolder folder;
    platform::write_text(folder.path() / "main.cu", "newer");
    program::OpenProgram open_program([] {});
    open_program.open({folder.path() / "main.cu", "older"});
    open_program.update();
    CHECK(open_program.code() == "newer");
    CHECK_FALSE(open_program.modified());
}

TEST_CASE("a call's arguments are found below the line of the macro that checks it") {
    program::RunRecord record;
    record.texts["main.cu"] = "CHECK(\n    cudaMalloc(&input, 8));\n";
    record.locations = {{"main.cu", 1}};
    CHECK(program::written_arguments(record, 0, "cudaMalloc") == std::vector<std::string>{"&input", "8"});
}

TEST_CASE("a pointer that a kernel puts together from two words leads to its memory") {
    const program::RunRecord record = run_code(R"(#include <cstdio>
__global__ void k(const unsigned* parts, int* count) {
    if (!parts) return;
    ++*count;
    *(int*)(parts[0] + ((unsigned long long)parts[2] << 32)) = 7;
}
int main() {
    unsigned* parts;
    int *target, *count, value = 0, runs = 0;
    cudaMalloc(&parts, 12), cudaMalloc(&target, 4), cudaMalloc(&count, 4), cudaMemset(count, 0, 4);
    const unsigned words[] = {(unsigned)(size_t)target, (unsigned)((size_t)target >> 32), (unsigned)((size_t)target >> 32)};
    cudaMemcpy(parts, words, 12, cudaMemcpyHostToDevice);
    k<<<1, 1>>>(nullptr, nullptr), k<<<1, 1>>>(parts, count);
    cudaMemcpy(&value, target, 4, cudaMemcpyDeviceToHost), cudaMemcpy(&runs, count, 4, cudaMemcpyDeviceToHost);
    printf("%d %d", value, runs);
})");
    CHECK(record.output == "7 1");
    CHECK(summary_of(record).empty());
}

}  // namespace
}  // namespace wb::test
