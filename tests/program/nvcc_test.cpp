// `warpbook nvcc`, as a README, a Makefile and CMake use it.
#include "compile/desktop/toolchain.hpp"
#include "launch/captured_launch.hpp"
#include "launch/debug_run.hpp"
#include "platform/process.hpp"
#include "program/capture.hpp"
#include "program/nvcc_command.hpp"
#include "program/object_record.hpp"
#include "support/programs.hpp"
#include "support/skip.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

// A copy of data/nvcc/course, in a folder whose name has a space and an accent.
struct CourseFolder {
    CourseFolder() {
        for (const char* tool : {"make", "g++"})
            if (!platform::find_on_path(tool)) skip_without_tool("make and g++ are not installed");
        std::filesystem::copy("data/nvcc/course", place, std::filesystem::copy_options::recursive);
    }

    // $NVCC is warpbook-nvcc. Standard error follows standard output.
    std::string shell(const std::string& script) const {
        const platform::ProcessResult finished =
            platform::run_tool({"env", "NVCC=" + platform::program_path("warpbook-nvcc").string(),
                                "XDG_CACHE_HOME=" + folder.path().string(), "sh", "-c", script},
                               place, {.limit = std::chrono::minutes(5)});
        return fmt::format("{}status {}\n{}", finished.output, finished.status, finished.errors);
    }

    // The pieces must come in this order.
    void expect(const std::string& script, std::initializer_list<std::string_view> pieces) const {
        const std::string said = shell(script);
        size_t at = 0;
        for (const std::string_view piece : pieces)
            CHECK_MESSAGE((at = said.find(piece, at)) != std::string::npos, script, " lacks ", piece, ":\n", said);
    }

    platform::TemporaryFolder folder;
    std::filesystem::path place = folder.path() / "mi año";
};

program::NvccCommand nvcc_command_of(std::string_view line) {
    program::NvccCommand command;
    program::add_nvcc_words(command, program::words_of(line));
    return command;
}

TEST_CASE("nvcc's words are told apart, in each of their spellings") {
    for (const auto& [line, capability] : std::map<std::string, int>{
             {"-arch sm_35", 75},
             {"--gpu-architecture=compute_50 --gpu-code=sm_50,sm_86", 86},
             {"-gencode=arch=compute_90a,code=sm_90a -gencode arch=compute_20,code=\\\"sm_20,compute_20\\\"", 90},
             {"--generate-code arch=compute_80,code=[compute_80,sm_80] --generate-code=arch=compute_101,code=sm_101",
              80}})
        CHECK_MESSAGE(nvcc_command_of(line).target() == capability, line);
    CHECK_THROWS_AS(nvcc_command_of("-arch=sm_99"), InputError);

    const program::NvccCommand command = nvcc_command_of(
        "-Xcompiler -c -include x.c -maxrregcount 32 a.cu -l m,cublas -lineinfo /opt/lib64/libcudart.so.11 b.o -o "
        "c.cpp "
        "-std=c++0x -run --run-args 1,2");
    CHECK(command.goal == program::NvccCommand::Goal::Program);
    CHECK(fmt::format("{}", fmt::join(command.flags, " ")) ==
          "-Xcompiler -c -include x.c -maxrregcount 32 -lm -lineinfo");
    CHECK(fmt::format("{} {} {} {} {}", command.sources, command.objects, command.output, command.standard,
                      command.run_arguments) == R"(["a.cu"] ["b.o"] c.cpp c++11 ["1", "2"])");
}

TEST_CASE("an object's record of format 1 is read whole") {
    const std::string bytes = platform::read_bytes("data/formats/object-1.record", limits::kSourceBytes);
    const program::ObjectRecord record = program::read_records(bytes, "sum.o").at(0);
    CHECK(record.files.at(0).name == "sum.cu");
    CHECK(record.ptx == ".entry sum() { ret; }");
    CHECK(record.relocatable);
    CHECK(record.capability == 86);
    CHECK(record.standard == "c++11");
    CHECK(record.old_names.at(0).line == 7);
    CHECK(record.log == "Used 4 registers");
    CHECK(program::to_bytes(record) == bytes);
}

TEST_CASE_FIXTURE(CourseFolder, "a Makefile's program runs by itself with its findings, when all else has gone") {
    expect("make -s NVCC=\"'$NVCC'\" && cat kernels.d", {"include/table.cuh:", "status 0", "`sm_35`"});
    expect("g++ main.o status.o kernels.o table.o -o wrong", {"status 1", "must be linked by warpbook nvcc"});
    expect(
        "$NVCC -dlink kernels.o table.o -o link.o && g++ *.o -L\"$($NVCC --print-toolkit)/lib64\" -lcudart -o other && "
        "echo 8 | ./other",
        {"last=46002\nstatus 0"});
    expect("mv app moved && rm -r src include *.o *.a && echo 8 | ./moved one two",
           {"table\n8 calls\nlast=46002\nstatus 20", "warpbook ./moved"});
    expect("echo 9 | ./moved", {"kernels.cu:10: error: Write past the end", "data[threadIdx.x] = weighted"});
    expect("echo 7 | ./moved", {"kernels.cu:18: error: cudaFree"});
    expect("echo 6 | ./moved", {"last=46002\nstatus 139", "main.cpp:15: error: The CPU uses a device pointer"});
    // Only the -G build shows this one.
    expect("echo 5 | ./moved", {"kernels.cu:9: error: A variable is used before it is set"});

    // As the window runs it.
    const program::RunRecord record =
        run_request({.program = place / "moved"}, {.input = "8\n", .save_bytes = 1 << 20});
    CHECK(program::shown_name(record.executable->seen_name(0)) == "main.cpp");
    const auto step =
        std::ranges::find_if(record.steps, [](const program::Step& s) { return s.call.launch.has_value(); });
    REQUIRE(step != record.steps.end());
    const launch::LaunchConfig config = program::config_of(record.executable, *step->call.launch);
    const launch::LaunchResultPointer result = launch::Launcher().launch(config.captured->build, config);
    REQUIRE(result->ran());
    CHECK(launch::DebugRunner().debug_run(result)->as_written);

    std::string bytes = platform::read_bytes(place / "moved", limits::kLogBytes);
    bytes[bytes.find(std::string_view("warpbook\1\0\0\0", 12)) + 8] = 2;
    platform::write_scratch(place / "moved", bytes);
    expect("./moved", {"status 2", "built by another version of Warpbook"});
}

TEST_CASE_FIXTURE(CourseFolder, "CMake takes warpbook-nvcc for its CUDA compiler, and links with its own") {
    const std::filesystem::path cmake = compile::Toolchain::find().nvcc.parent_path() / "cmake";
    expect(
        fmt::format("'{0}' -B b -DCMAKE_CUDA_COMPILER=\"$NVCC\" && '{0}' --build b && echo 9 | b/app", cmake.string()),
        {"identification is NVIDIA 13", "last=46002\nstatus 0", "kernels.cu:10: error: Write past the end"});
}

TEST_CASE_FIXTURE(CourseFolder,
                  "what goes wrong is said in nvcc's words and then in Warpbook's, or is refused by name") {
    platform::write_text(place / "call.cu", "__global__ void k() {}\nint main() { k(); }\n");
    expect("$NVCC call.cu", {"status 2", "call.cu(2): error: a __global__ function call must be configured",
                             "A kernel is launched, not called"});
    platform::write_text(place / "graph.cpp", "#include <cuda_runtime.h>\nint main() { cudaGraphCreate(0, 0); }\n");
    platform::write_text(place / "words", "graph.cpp -o \"a b\"\n");
    expect("$NVCC --options-file words", {"status 2", "does not simulate: cudaGraphCreate"});
}

TEST_CASE("each old name has a note at its line, and a program's own names have none") {
    const auto notes_on_names = [](const program::RunRecord& record) {
        std::string notes;
        for (const program::Finding& finding : program::findings_of(record))
            if (finding.title.find("CUDA 13") != std::string::npos)
                notes += fmt::format("{} {} ", finding.where.line, split(finding.title, '`').at(1));
        return notes;
    };
    const program::RunRecord old = run_request({.sources = {{"main.cu", R"(#include <cuda/std/limits>
__global__ void k(int* p) { *p = __shfl_down(1, 1); }
__global__ void vote(int* p) { *p = __ballot(1); }
int main() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); int clockRate = 3; cudaThreadSynchronize();
    cudaMemAdvise(0, 0, cudaMemAdviseSetReadMostly, 0);
    return p.deviceOverlap + clockRate; })"}},
                                                .nvcc = nvcc_command_of("-std=c++11 -w")});
    CHECK_MESSAGE(old.status == 4, logs_of(old));
    CHECK(notes_on_names(old) ==
          "2 __shfl_down 3 __ballot 4 cudaThreadSynchronize 5 cudaMemAdvise 6 deviceOverlap 0 -std=c++11 ");

    const program::RunRecord own = run_code(
        "struct Chip { int clockRate; };\nint cudaThreadExit(Chip c) { return c.clockRate; }\n"
        "int main() { return cudaThreadExit({5}); }");
    CHECK(own.status == 5);
    CHECK(notes_on_names(own).empty());
}

}  // namespace
}  // namespace wb::test
