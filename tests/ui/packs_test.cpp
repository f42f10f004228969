// What the window gives away of a lesson or a list, and whose host code it runs.
#include <doctest/doctest.h>

#include "support/kernels.hpp"
#include "support/ui_driver.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::test {
namespace {

struct Teacher : UiDriver {
    using UiDriver::UiDriver;
    platform::TemporaryFolder folder;

    ui::LessonView& view() const { return *application->lessons.view(); }

    void open(const std::filesystem::path& file) {
        application->open(file);
        settle();
    }

    void open_lesson(const std::string& name) {
        click("Lessons");
        application->lessons.open(course::built_in_pack(), *course::built_in_pack().find(name));
        settle();
    }
};

TEST_CASE_FIXTURE(Teacher, "the teacher's copy offers the handout, in which no key, link or export shows a solution") {
    open("data/formats/pack-1");
    click("Make the handout");
    choose_file(folder.path() / "week");
    click("Twice each");
    press(ImGuiKey_E);
    click("Export all as a web page");
    choose_file(folder.path() / "page");
    CHECK(platform::read_text(folder.path() / "page.html", limits::kLogBytes).find("2 * in[i]") == std::string::npos);
    click("All lessons");
    click("Take this pack off the list");

    open(folder.path() / "week.zip");
    CHECK_FALSE(sees("Make the handout"));
    click("Twice each");
    CHECK_FALSE(sees("Show the solution"));
    for (const workbook::Slide& slide : state().list) CHECK(slide.config.source.name == "kernel.cu");
    book().edit(platform::read_text("data/formats/pack-1/double/solution.cu", limits::kSourceBytes));
    click("Check");
    CHECK(application->user_data.progress("week-3/double").current().passed);
}

TEST_CASE_FIXTURE(Teacher,
                  "a built-in lesson shows its solution after the last hint, which neither passes nor loses anything") {
    for (const char* name : {"choose-the-blocks", "add-vectors"}) {
        open_lesson(name);
        CHECK_FALSE(sees("Show the solution"));
        for (size_t i = 0; i < view().lesson()->text().hints.size(); ++i) press(ImGuiKey_F3);
        click("Show the solution");
        CHECK(book().config() == state().list.back().config);
        CHECK_FALSE(application->user_data.progress(view().lesson()->id()).current().passed);
    }
    CHECK(book().config().source == view().lesson()->solution);
    click("Back to your code");
    CHECK(book().config().source == view().lesson()->start.config.source);
}

TEST_CASE("an outside pack's host code runs only after one question") {
    const platform::TemporaryFolder home;
    for (const bool first : {true, false}) {
        Teacher window({1280, 720}, home.path());
        window.open("data/formats/handout-1.zip");
        window.click("A total");
        window.click("Check");
        CHECK(UiDriver::sees("Trust this pack") == first);
        if (first) {
            window.click("Do not run them");
            CHECK(window.view().shown_run() == nullptr);
            window.click("Check");
            window.click("Trust this pack");
        }
        CHECK(window.view().shown_run() != nullptr);
    }
}

TEST_CASE_FIXTURE(Teacher, "a lesson on host code pictures the launch that the learner's main made") {
    open_lesson("allocate");
    const auto strays = [&] { return view().shown_run()->launch().state.viewer.memory_view()->coverage.after; };
    click("Check");
    CHECK(strays() != 0);
    click("launch:short");
    CHECK(view().shown_run() == nullptr);
    book().edit(view().lesson()->solution.text);
    click("Check");
    CHECK(application->user_data.progress(view().lesson()->id()).current().passed);
    CHECK(strays() == 0);
    for (const char* control : {"Step 1", "Launch 1", "Output"}) CHECK(sees(control));
}

TEST_CASE_FIXTURE(Teacher, "a hidden first launch opens hidden, and is hidden again for presenting") {
    const workbook::Slide open_slide = state().snapshot();
    workbook::Slide asked = open_slide;
    asked.view.hidden = true;
    platform::write_text(folder.path() / "ask.warpbook", workbook::workbook_text({open_slide, {asked}}));
    open(folder.path() / "ask.warpbook");
    CHECK(viewer().memory_view()->coverage.written == 0);
    press(ImGuiKey_H);
    press(ImGuiKey_P);
    CHECK(viewer().memory_view()->coverage.written == 0);
    press(ImGuiKey_PageDown);
    CHECK(viewer().memory_view()->coverage.written != 0);
}

}  // namespace
}  // namespace wb::test
