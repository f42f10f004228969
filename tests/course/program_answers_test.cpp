// Answers that are whole programs: what they do on the device, and what they may use of the computer.
#include <doctest/doctest.h>
#include <re2/re2.h>

#include <csignal>

#include "compile/desktop/toolchain.hpp"
#include "course/validation.hpp"
#include "support/cli.hpp"

namespace wb::test {
namespace {

struct ProgramAnswers {
    course::Lesson lesson = course::read_lesson("data/formats/pack-2/total", "week-4");
    course::Checker checker;

    // The solution, with one part of it replaced.
    course::Verdict check(const std::string& part, const std::string& with) {
        std::string code = lesson.solution.text;
        code.replace(code.find(part), part.size(), with);
        return checker.check(lesson, {"any.cu", "#include <unistd.h>\n#include <cstring>\n" + code}, 1);
    }
};

TEST_CASE_FIXTURE(ProgramAnswers, "a program passes only if its result comes from many threads on the device") {
    CHECK(check("threadIdx.x * 0.137f", "(blockDim.x - 1 - threadIdx.x) * 0.137f").key() == "passed");
    CHECK(check("float *sum,",
                R"(int n = atoi(argv[1]); if (n) return !printf("%f\n", n * (n - 1) * 0.0685); float *sum,)")
              .message.ends_with("launches no kernel."));
    CHECK(check("host);", "atoi(argv[1]) * (atoi(argv[1]) - 1) * 0.0685);")
              .message.ends_with("does not come from the GPU."));
    CHECK(check("__global__ void add(float* sum) { atomicAdd(sum, threadIdx.x * 0.137f); }",
                "__global__ void all(float* sum, int n) { while (n--) *sum += n * 0.137f; }\n"
                "__global__ void add(float*) {}\n#define add all<<<1, 1>>>(sum, atoi(argv[1])); if (false) add")
              .key() == "over-budget");

    const course::Verdict second_only = check("host);", "atoi(argv[1]) == 40 ? 0 : host);");
    CHECK(second_only.cases_passed == 1);
    CHECK(second_only.failing_case == 0);
}

TEST_CASE_FIXTURE(ProgramAnswers, "a program is stopped at its limits on disk, memory and output") {
    const std::string start = "float *sum,";
    const auto stopped = [&](const std::string& code) {
        const course::Verdict verdict = check(start, "static char block[1 << 20];\nputs(block);\n" + code + start);
        CHECK(verdict.key() == "over-budget");
        return verdict.message;
    };
    lesson.cases.resize(1);
    CHECK(stopped(R"(for (FILE* f = fopen("a", "w"); argv;) fwrite(block, 1, sizeof block, f);)")
              .ends_with("16 MB to the disk."));
    CHECK(stopped(
              R"(for (int i = 0; argv; ++i) { sprintf(block, "%s/%d", getenv("TMPDIR"), i); FILE* f = fopen(block, "w");
                     fwrite(block, 1, 9999, f); fclose(f); })")
              .ends_with("16 MB to the disk."));
    CHECK(stopped("while (argv) if (void* volatile p = malloc(sizeof block)) memset(p, 1, sizeof block);")
              .find("of memory") != std::string::npos);
    CHECK(stopped(R"(while (argv) printf("%999s", block);)").ends_with("printed 1 MB."));
}

TEST_CASE_FIXTURE(ProgramAnswers, "a process that an answer starts does not outlive it, even in a session of its own") {
    lesson.cases.resize(1);
    const course::Verdict verdict = check("float *sum,", R"(
        if (fork() == 0) { setsid(); if (int child = fork()) { printf("%d\n", child); return 0; } sleep(60); return 0; }
        usleep(300000); float *sum,)");
    int process = 0;
    REQUIRE_MESSAGE(RE2::PartialMatch(verdict.message, "It prints “(\\d+) ", &process), verdict.message);
    CHECK(kill(process, 0) != 0);
}

TEST_CASE("a compiler that could not write its output has found no error in the code, even if there is room again") {
    const platform::TemporaryFolder folder;
    for (const char* log :
         {"<built-in>: fatal error: when writing output to ./a.ii: Invalid argument",
          "a.cu(3): catastrophic error: error while writing generated C++ file: No space left on device"})
        CHECK_THROWS_AS(compile::require_finished("nvcc", log, folder.path()), platform::ProcessError);
    CHECK_NOTHROW(compile::require_finished("nvcc", "a.cu(3): error: expected a \";\"\n  // No space left on device",
                                            folder.path()));
}

TEST_CASE("validate and handout run a pack's host code only when they are told to") {
    const platform::TemporaryFolder folder;
    const std::string pack = "data/formats/pack-2";
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{"validate", pack}, {"handout", pack, folder.path() / "a.zip"}}) {
        const platform::ProcessResult refused = warpbook(command);
        CHECK(refused.status == 2);
        CHECK(refused.errors.find("--run-programs") != std::string::npos);
    }
    CHECK(warpbook({"validate", pack, "smooth"}).status == 0);
    CHECK(warpbook({"validate", pack, "--run-programs"}).output == "2 lessons are sound.\n");
}

}  // namespace
}  // namespace wb::test
