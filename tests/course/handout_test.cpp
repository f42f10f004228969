// The students' copy of a pack holds no solution, and marks as the teacher's does.
#include "course/handout.hpp"

#include <doctest/doctest.h>

#include <random>

#include "course/checker.hpp"
#include "course/lesson_slides.hpp"
#include "support/cli.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

struct TeachersPack {
    platform::TemporaryFolder folder;
    fs::path pack = folder.path() / "mi curso", zip = folder.path() / "Week 3.ZIP";

    TeachersPack() { fs::copy("data/formats/pack-1", pack, fs::copy_options::recursive); }

    std::string read(const std::string& file) const { return platform::read_text(pack / file, limits::kSourceBytes); }
    void append(const std::string& file, const std::string& text) const {
        platform::write_text(pack / file, read(file) + text);
    }
};

TEST_CASE_FIXTURE(TeachersPack, "no copy, quotation or note that gives the solution away gets into a handout") {
    const std::string solution = read("double/solution.cu");
    for (const char* name : {"double/solution.cu~", "double/goal.cu", "notes.txt"})
        platform::write_text(pack / name, "// tidied\n" + solution);
    platform::write_text(pack / "double/other.cu",
                         "__global__ void k(const int* a, int* b, int n) {\n"
                         "int j = threadIdx.x + blockDim.x * blockIdx.x; if (j < n) b[j] = a[j] + a[j]; }");
    append("double/lesson.toml",
           "# out[i] = 2 * in[i]\n[launch.other]\nfile = 'other.cu'\n[launch.goal]\nfile = "
           "'goal.cu'\n[launch.same]\nfile = "
           "'solution.cu'\n[launch.wide]\ngrid = [2]\n");
    append("double/lesson.md",
           "\nIt is `if (i<n) out[i]=2*in[i];`.\n\n<!-- out[i] = 2 * in[i] -->\n\n## Hint\n\nSee [it](launch:goal), "
           "or [`k<<<2, 8>>>`](launch:wide).\n\n```\n" +
               solution + "```\n");
    const platform::ProcessResult made = warpbook({"handout", pack, zip});
    CHECK(made.status == 0);
    CHECK(made.output.find("the launch goal shows the solution") != std::string::npos);

    std::vector<std::string> names;
    for (auto [path, bytes] : platform::read_zip(zip)) {
        std::erase(bytes, ' ');
        CHECK_MESSAGE(bytes.find("2*in[i]") == std::string::npos, path);
        if (*path.begin() != "spare") names.push_back(path);
    }
    CHECK(names == std::vector<std::string>{"double/kernel.cu", "double/lesson.md", "double/lesson.toml",
                                            "double/results.bin", "double/results.toml", "pack.toml"});

    const course::Pack handout = course::read_pack(zip);
    CHECK_FALSE(handout.has_solutions());
    const course::Lesson& lesson = *handout.find("double");
    CHECK(lesson.text().explanation.front().plain() == "Each thread has a cell of its own.");
    CHECK(lesson.text().hints.at(0).front().plain() == "See it, or `k<<<2, 8>>>`.");
    for (const workbook::Slide& slide : course::slides_of(lesson, nullptr))
        CHECK(slide.config.source == lesson.start.config.source);
    CHECK(warpbook({"validate", zip}).output == "2 lessons are sound.\n");
    CHECK(warpbook({"check", zip / "double", pack / "double/solution.cu"}).status == 0);
    CHECK(warpbook({"check", zip / "double", pack / "double/wrong/no-guard.cu"}).status == 1);
}

TEST_CASE_FIXTURE(TeachersPack,
                  "a handout replaces only an earlier one, and opens after it is unpacked or packed again") {
    CHECK(warpbook({"handout", pack, zip}).status == 0);
    CHECK(warpbook({"handout", pack, zip}).status == 0);
    platform::ZipEntries repacked = {{"__MACOSX/week/._pack.toml", "x"}};
    for (const auto& [path, bytes] : platform::read_zip(zip)) {
        repacked["week" / path] = bytes;
        fs::create_directories((folder.path() / "unpacked" / path).parent_path());
        platform::write_text(folder.path() / "unpacked" / path, bytes);
    }
    platform::write_zip(zip, repacked);
    for (const fs::path& place : {zip, folder.path() / "unpacked"})
        CHECK(course::Checker()
                  .check(*course::read_pack(place).find("double"), {"a.cu", read("double/solution.cu")}, 1)
                  .passed());

    platform::write_zip(zip, {{"thesis.tex", "mine"}});
    CHECK(warpbook({"handout", pack, zip}).errors.find("--force") != std::string::npos);
    CHECK(platform::read_zip(zip).contains("thesis.tex"));
    CHECK(warpbook({"handout", pack, zip, "--force"}).status == 0);
}

TEST_CASE("a handout of format 1 opens whole, and marks kernels and programs") {
    const course::Pack handout = course::read_pack("data/formats/handout-1.zip"),
                       teachers = course::read_pack("data/formats/pack-2");
    course::Checker checker;
    for (const course::Lesson& lesson : teachers.lessons) {
        const course::Lesson& recorded = *handout.find(lesson.name);
        CHECK(recorded.tolerance.relative == lesson.tolerance.relative);
        CHECK(recorded.budget == lesson.budget);
        CHECK(checker.check(recorded, lesson.solution, 7).cases_passed == 2);
        CHECK(checker.check(recorded, lesson.start.config.source, 7).key() == "wrong-result");
    }
}

TEST_CASE("damaged results are never a reason to crash") {
    const platform::TemporaryFolder folder;
    const platform::ZipEntries whole = platform::read_zip("data/formats/handout-1.zip");
    const compile::Source starter = course::read_lesson_code("data/formats/pack-2/smooth/kernel.cu");
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same damage in every run
    course::Checker checker;
    for (uint32_t trial = 0; trial < 200; ++trial) {
        platform::ZipEntries entries = whole;
        std::string& bytes = entries[trial % 8 == 0 ? "smooth/results.bin" : "smooth/results.toml"];
        const size_t at = bytes.find_first_of("0123456789[", random() % bytes.size());
        bytes.replace(std::min(at, bytes.size()), random() % 3, std::to_string(random() % 99));
        platform::write_zip(folder.path() / "a.zip", entries);
        CHECK_FALSE(checker.check(*course::read_pack(folder.path() / "a.zip").find("smooth"), starter, trial).passed());
    }
}

}  // namespace
}  // namespace wb::test
