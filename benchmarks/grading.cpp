#include "grading.hpp"

#include "course/pack.hpp"
#include "platform/system.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"

namespace wb {

// Right answers cost most, since they run every case and then go to nvcc, so most of these are right.
void measure_grading() {
    constexpr size_t kAnswers = 60, kRight = 48;
    const course::Lesson& lesson = *course::built_in_pack().find("reduction");
    std::string endless = lesson.solution.text;
    endless.insert(endless.rfind('}'), "for (volatile int spin = 1; spin;) {}\n");
    std::vector<std::string> wrong = {endless, lesson.solution.text + "}"};
    for (const auto& entry : std::filesystem::directory_iterator(lesson.folder / "wrong"))
        wrong.push_back(course::read_lesson_code(entry.path()).text);

    const platform::TemporaryFolder folder;
    std::vector<std::string> command = {platform::program_path("warpbook"), "check", lesson.name};
    for (size_t i = 0; i < kAnswers; ++i) {
        command.push_back(fmt::format("{}.cu", i));
        platform::write_text(
            folder.path() / command.back(),
            fmt::format("// Answer {}\n{}", i, i < kRight ? lesson.solution.text : wrong[i % wrong.size()]));
    }
    const tasks::Stopwatch stopwatch;
    const platform::ProcessResult finished = platform::run_tool(command, folder.path(), {std::chrono::minutes(10)});
    if (!finished.output.ends_with(fmt::format("Passed: {} of {}.\n", kRight, kAnswers)))
        throw std::logic_error(finished.output);
    fmt::print("warpbook check reduction\n  {} answers, {} right    {:9.2f} s\n", kAnswers, kRight,
               stopwatch.milliseconds() / 1000);
}

}  // namespace wb
