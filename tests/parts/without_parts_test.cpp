// The application, linked without the GPU engine and without whole programs.
#include <doctest/doctest.h>

#include "cli/commands.hpp"
#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

TEST_CASE_FIXTURE(UiDriver, "kernels run, and the engine's badge has the reason why no GPU is used") {
    CHECK(viewer().memory_view()->coverage.written == 140);
    CHECK(book().pipeline.device()->why_not == "This build of Warpbook has no GPU engine.");
}

TEST_CASE_FIXTURE(UiDriver, "My program offers nothing to run, and a file with a main shows its kernel") {
    click("My program");
    CHECK_FALSE(sees("Build and run"));
    application->open("data/export/homework.cu");
    settle();
    CHECK(application->on_screen() == &application->explore);
    CHECK(book().config().source.name == "homework.cu");
    application->ask_to_close();
    settle();
    CHECK(application->closed());
}

TEST_CASE("a whole program is Warpbook's limit, and not the learner's mistake") {
    const course::Lesson& lesson = *course::built_in_pack().find("copy-back");
    const course::Verdict verdict = course::Checker().check(lesson, lesson.solution, 1);
    CHECK(verdict.result == course::Verdict::Result::Undecided);
    CHECK(verdict.message == "This build of Warpbook cannot run whole programs.");
    CHECK_THROWS_WITH_AS(cli::run_program({}), verdict.message.c_str(), InputError);
}

}  // namespace
}  // namespace wb::test
