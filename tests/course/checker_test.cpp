// Checking answers and posing questions, on a teacher's pack in format 1.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "course/lesson_slides.hpp"
#include "course/question.hpp"
#include "course/validation.hpp"
#include "support/cli.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

fs::path fixture() { return "data/formats/pack-1"; }

std::string answer(const std::string& body) {
    return "__global__ void mine(const int* a, int* b, int count) {\nint i = blockIdx.x * blockDim.x + threadIdx.x;\n" +
           body + "\n}\n";
}

TEST_CASE("each kind of wrong answer fails for its own reason, in the smallest case that shows it") {
    const course::Pack pack = course::read_pack(fixture());
    course::Checker checker;
    const auto check = [&](const std::string& code) {
        const course::Verdict verdict = checker.check(*pack.find("double"), {"any.cu", code}, 1);
        return fmt::format("{} {}", verdict.key(), verdict.cases_passed);
    };
    CHECK(check(answer("if (i >= count) return; b[i] = a[i] + a[i];")) == "passed 3");
    CHECK(check(answer("b[i] = 2 * a[i];")) == "finding 1");
    CHECK(check(answer("if (i < count) b[i] = 2 * a[i] + (count == 8);")) == "wrong-result 2");
    CHECK(check(answer("if (i < count) b[i] = 2 * i;")) == "wrong-result 0");
    CHECK(check(answer("if (i < count && i < 8) b[i] = 2 * a[i];")) == "wrong-result 2");
    CHECK(check(answer("if (i < count) b[i] = ((int*)a)[i] *= 2;")) == "wrong-result 0");
    CHECK(check(answer("if (i == 0) for (; i < count; ++i) b[i] = 2 * a[i];")) == "over-budget 0");
    CHECK(check(answer("while (((volatile int*)a)[0] >= 0) {}")) == "finding 0");
    CHECK(check(answer("if (i < count) b[i] = 2 * a[i]")) == "compile-error 0");
    CHECK(check("__global__ void mine(int* b) {}") == "wrong-signature 0");
    CHECK(check("") == "wrong-signature 0");
    // NVRTC accepts this one, and nvcc does not.
    CHECK(check("__global__ void twice(const int* a, int* b, int n);\n__global__ void other() {}\n"
                "__global__ void twice(const int* a, int* b, int n) {\nint i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                "if (i < n) b[i] = 2 * a[i];\nif (false) other();\n}")
              .starts_with("compile-error"));
    CHECK(check("#include <stdio.h>\n" + answer("if (i < count) b[i] = 2 * a[i];")) == "passed 3");
}

TEST_CASE("no number is near enough to infinity") {
    course::Lesson lesson = course::read_lesson(fixture() / "double", "week-3");
    const auto storing = [](const std::string& value) {
        return "__global__ void k(float* f) { if (threadIdx.x + blockIdx.x == 0) f[0] = " + value + "; }";
    };
    lesson.solution.text = storing("__int_as_float(0x7F800000)");
    CHECK(course::Checker().check(lesson, {"any.cu", storing("1")}, 1).key() == "wrong-result");
}

TEST_CASE("a key that the kind of answer would not use is refused") {
    const platform::TemporaryFolder folder;
    fs::copy(fixture() / "double", folder.path());
    const auto read = [&](const std::string& top, const std::string& rest) {
        platform::write_text(folder.path() / "lesson.toml",
                             "format = 1\nkind = 'write'\n" + top + "\n[start]\n[[case]]\n" + rest);
        return course::read_lesson(folder.path(), "pack");
    };
    CHECK(read("program = true", "command_line = ['1']\n[budget]\ndevice_bytes = 150")
              .budget.at(course::Cost::DeviceBytes) == 150);
    CHECK_THROWS_AS(read("program = true", "[budget]\nsectors = 150"), InputError);
    CHECK_THROWS_AS(read("program = true", "grid = [2]"), InputError);
    CHECK_THROWS_AS(read("program = true\ndata = [1, 2]", ""), InputError);
    CHECK_THROWS_AS(read("", "[budget]\ndevice_bytes = 150"), InputError);
    CHECK_THROWS_AS(read("", "command_line = ['1']"), InputError);
}

TEST_CASE("answers to predictions come from the launch, for the lesson's question and for fresh ones") {
    const course::Lesson lesson = course::read_lesson(fixture() / "spare", "week-3");
    launch::Runner runner;
    std::set<int64_t> answers;
    for (uint32_t draw = 0; draw < 12; ++draw) {
        const course::Question question = course::make_question(runner, lesson, draw);
        CHECK(question.count == 3 * question.slide.config.shape.block.x - 12);
        answers.insert(question.count);
    }
    CHECK(answers.size() > 2);
    const course::Question first = course::make_question(runner, lesson, 0);
    const std::vector<workbook::Slide> slides = course::slides_of(lesson, &first);
    REQUIRE(slides.size() == 4);
    CHECK(slides[1].config.shape.grid.x == 4);
    CHECK(slides[2].view.hidden);
    CHECK(slides[3].point == "The guard `i < n` stops them.");
}

TEST_CASE("validate names the file and line of each fault") {
    const platform::TemporaryFolder folder;
    const fs::path pack = folder.path() / "mi curso";
    fs::copy(fixture(), pack, fs::copy_options::recursive);
    CHECK(warpbook({"validate", pack}).output == "2 lessons are sound.\n");
    platform::write_text(
        pack / "spare/lesson.md",
        "\xEF\xBB\xBF# T\r\n\r\n[x](launch:none) [y](lesson:round-up)\r\n\r\n## Explanation\r\n\r\nE\r\n");
    fs::copy(pack / "double/solution.cu", pack / "double/wrong/right.cu");
    const platform::ProcessResult finished = warpbook({"validate", pack});
    CHECK(finished.status == 1);
    CHECK(finished.output.find("spare/lesson.md:3: The link launch:none") != std::string::npos);
    CHECK(finished.output.find("round-up") == std::string::npos);
    CHECK(finished.output.find("wrong/right.cu:1: This wrong answer passes") != std::string::npos);
    platform::write_text(pack / "double/lesson.toml", "format = 1\nkind = \"write\"\n[start]\ngird = [1]\n");
    CHECK(warpbook({"validate", pack}).output.find("double/lesson.toml:4: gird is not a known key") !=
          std::string::npos);
}

TEST_CASE("check gives each file a row of its own, and names stay text in CSV") {
    const platform::TemporaryFolder folder;
    const std::vector<std::string> names = {"good one.cu", "=1+1\".cu", "loop.cu"};
    platform::write_text(folder.path() / names[0], answer("if (i < count) b[i] = 2 * a[i];"));
    platform::write_text(folder.path() / names[1], "not code");
    platform::write_text(folder.path() / names[2], answer("while (((volatile int*)a)[0] >= 0) {}"));
    const auto check = [&](const std::string& form) {
        std::vector<std::string> command = {platform::program_path("warpbook"), "check",
                                            fs::absolute(fixture() / "double"), form};
        command.insert(command.end(), names.begin(), names.end());
        return platform::run_tool(command, folder.path());
    };
    const platform::ProcessResult finished = check("--json");
    CHECK(finished.status == 1);
    const auto rows = nlohmann::json::parse(finished.output)["answers"];
    CHECK(rows[0]["passed"] == true);
    CHECK(rows[1]["result"] == "compile-error");
    CHECK(rows[2]["result"] == "finding");
    CHECK(lines_of(check("--csv").output).size() == 4);
    CHECK(check("--csv").output.find("\n\"'=1+1\"\".cu\",false,compile-error") != std::string::npos);
    CHECK(warpbook({"check", "no-such-lesson", "x.cu"}).status == 2);
    CHECK(warpbook({"check", "allocate", "x.cu"}).errors.find("--run-programs") != std::string::npos);
}

}  // namespace
}  // namespace wb::test
