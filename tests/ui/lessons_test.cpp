// The Lessons tab, lists, sharing and drafts, with no window.
#include <doctest/doctest.h>

#include <algorithm>

#include "platform/system.hpp"
#include "support/pilot.hpp"
#include "text/language.hpp"
#include "ui/kit/controls.hpp"
#include "workbook/languages.hpp"

namespace wb::test {
namespace {

struct Learner : Pilot {
    void open(const std::string& name) {
        click("Lessons");
        interface->lessons.open(course::built_in_pack(), *course::built_in_pack().find(name));
        settle();
    }
    ui::LessonView& view() const { return *interface->lessons.view(); }
    bool passed() const { return interface->home.progress(*view().lesson()).now().passed; }
};

TEST_CASE_FIXTURE(Learner, "a prediction hides the launch, and only a right answer to it passes") {
    open("one-thread-one-cell");
    click("launch:more");
    CHECK(book().setup().shape.block.x == 32);
    click("Ask me");
    CHECK(viewer().sheet()->coverage.written == 0);
    click(place_of_cell(4));
    click("Reveal");
    CHECK(viewer().sheet()->coverage.written == 16);
    CHECK_FALSE(passed());

    click("Another question");
    press(ImGuiKey_H);
    CHECK_FALSE(sees("Reveal"));
    CHECK_FALSE(passed());

    click("Another question");
    click(place_of_cell(view().task().question()->subject));
    press(ImGuiMod_Ctrl | ImGuiKey_Enter);
    CHECK(passed());
}

TEST_CASE_FIXTURE(Learner, "a count is typed without changing the launch") {
    open("past-the-end");
    click("Ask me");
    const workbook::Setup asked = book().setup();
    type(std::to_string(view().task().question()->count));
    click("Reveal");
    CHECK(book().setup() == asked);
    CHECK(passed());
}

TEST_CASE_FIXTURE(Learner, "a picture is matched by keys, however quickly they come") {
    open("choose-the-blocks");
    const Shape target = view().lesson()->task.setup.shape;
    type(std::to_string(target.grid.x) + "\n");
    CHECK_FALSE(passed());
    press(ImGuiKey_B);
    type(std::to_string(target.block.x) + "\n");
    CHECK(passed());
}

TEST_CASE_FIXTURE(Learner, "an example says that it is one, and Check goes back to the code that it checks") {
    open("device-functions");
    const compile::Source own = book().setup().source;
    CHECK_FALSE(sees("Back to your code"));
    const auto example = std::ranges::find_if(bench().list, [&](const auto& s) { return s.setup.source != own; });
    REQUIRE(example != bench().list.end());
    for (const char* way_back : {"Back to your code", "Check"}) {
        bench().follow(*example);
        settle();
        REQUIRE(book().setup().source != own);
        click(way_back);
        CHECK(book().setup().source == own);
    }
}

TEST_CASE_FIXTURE(Learner,
                  "a teacher who has rehearsed can put the mistake back while presenting, and keeps the answer") {
    open("grid-dim-bug");
    const std::string starter = book().setup().source.text, mine = starter + "// mine\n";
    book().edit(mine);
    click("Present");
    click("Start again");
    CHECK(book().setup().source.text == starter);
    CHECK(interface->home.progress(*view().lesson()).now().earlier == std::vector{mine});
}

TEST_CASE_FIXTURE(Learner, "a count of sectors is revealed with the counters that explain it") {
    open("count-sectors");
    click("Ask me");
    CHECK(bench().depth == workbook::Depth::None);
    click("Reveal");
    CHECK(bench().depth == workbook::Depth::Counters);
    for (const workbook::Slide& slide : bench().list)
        CHECK((!slide.view.hidden || slide.view.depth == workbook::Depth::None));
}

TEST_CASE_FIXTURE(Learner, "a failing check opens its case, and no link, undo or slide loses the code") {
    open("wrong-stride");
    open("grid-dim-bug");
    CHECK_FALSE(book().can_undo());
    const std::string mine = book().setup().source.text + "// mine\n";
    book().edit(mine);
    click("Check");
    CHECK_FALSE(passed());
    CHECK(std::ranges::count(view().lesson()->cases, book().setup().shape,
                             [](const course::Case& c) { return c.slide.setup.shape; }) != 0);
    press(ImGuiKey_P);
    while (bench().at + 1 < bench().list.size()) press(ImGuiKey_RightArrow);
    CHECK(book().setup().source == view().lesson()->solution);
    press(ImGuiKey_LeftArrow);
    press(ImGuiKey_Escape);
    CHECK(book().setup().source.text == mine);
    click("Start again");
    click("The lesson's own code");
    CHECK(book().setup().source == view().lesson()->start.setup.source);
    click("Start again");
    click("Your earlier code, number 1");
    CHECK(book().setup().source.text == mine);
}

TEST_CASE_FIXTURE(Learner, "an error page leads to its lesson, and a teacher's pack opens") {
    click("Errors");
    interface->errors.show_page("kernel-non-void-return");
    settle();
    const course::Lesson* lesson = course::built_in_pack().about_error("kernel-non-void-return");
    click("Learn it in the lesson “" + lesson->text().title + "”");
    CHECK(view().lesson() == lesson);
    interface->open("data/formats/pack-1/");
    settle();
    click("Spare threads");
    click("lesson:double");
    CHECK(view().lesson()->name == "double");
}

TEST_CASE_FIXTURE(Learner, "a list is made, saved, and reopened at the same view and step") {
    const platform::TemporaryFolder folder;
    press(ImGuiKey_J);
    click("Too few blocks");
    press(ImGuiKey_H);
    press(ImGuiKey_J);
    press(ImGuiKey_I);
    press(ImGuiKey_Period);
    press(ImGuiKey_Period);
    const workbook::Slide before = bench().snapshot();
    press(ImGuiKey_E);
    click("Save a workbook");
    press(ImGuiMod_Ctrl | ImGuiKey_A);
    type((folder.path() / "week 1").string() + "\n");

    bench().list.clear();
    press(ImGuiKey_K);
    interface->open(folder.path() / "week 1.warpbook");
    settle();
    CHECK(before.view.step == 2);
    CHECK(bench().snapshot() == before);
    press(ImGuiKey_P);
    press(ImGuiKey_PageUp);
    press(ImGuiKey_PageDown);
    CHECK(viewer().sheet()->coverage.written == 0);
    press(ImGuiKey_PageDown);
    CHECK(viewer().sheet()->coverage.written == 96);
}

TEST_CASE_FIXTURE(Learner, "Share exports the picture, and the language changes at once") {
    const platform::TemporaryFolder folder;
    click("Share");
    click("Export a drawing that scales");
    press(ImGuiMod_Ctrl | ImGuiKey_A);
    type((folder.path() / "picture").string() + "\n");
    CHECK(platform::read_text(folder.path() / "picture.svg", limits::kLogBytes).find("All 140 cells") !=
          std::string::npos);
    press(ImGuiKey_F2);
    CHECK(spoken().code == "es");
    CHECK(viewer().sheet()->verdict.find("celdas") != std::string::npos);
    speak(workbook::language("en"));
}

TEST_CASE("unsaved code is there after a restart, even if other code was opened meanwhile") {
    const platform::TemporaryFolder home;
    const std::string code = "__global__ void k(int* d) { *d = 1; }";
    {
        Pilot first({1280, 720}, home.path());
        first.write(code);
        first.click("Kernel");
        first.click("One block");
        first.write("// other");
        first.interface->my_program.desk.session.history.set("int main() {}");
        first.frame();
        first.interface->home.settings.change([](course::Settings& s) { s.light = true; });
    }
    Pilot second({1280, 720}, home.path());
    CHECK(&ui::theme() == &picture::Theme::light());
    const auto drafts = second.interface->home.workbook_draft.others();
    REQUIRE(drafts.size() == 2);
    second.click("Kernel");
    CHECK(Pilot::sees(drafts[1].stem()));
    second.bench().open(drafts[1]);
    CHECK(second.book().setup().source.text == code);
    second.press(ImGuiKey_Escape);
    second.click("My program");
    second.click(second.interface->home.program_draft.others().at(0).stem());
    CHECK(second.interface->my_program.desk.session.code() == "int main() {}");
}

TEST_CASE_FIXTURE(Learner, "every lesson opens with its controls on screen, and unsolved") {
    for (const course::Lesson& lesson : course::built_in_pack().lessons) {
        if (lesson.is_program && lesson.name != "allocate")
            continue;  // each waits for nvcc, and they are laid out alike
        INFO(lesson.name);
        open(lesson.name);
        CHECK_FALSE(passed());
        if (lesson.kind == course::Kind::Match)
            CHECK(bench().quiz.target != nullptr);
        else
            CHECK(place_of(lesson.needs_code() ? "Check" : "Ask me").y < 720);
    }
}

}  // namespace
}  // namespace wb::test
