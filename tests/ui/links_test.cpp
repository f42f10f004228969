// The window's address: links, Back and Forward, and what a screen reader is told.
#include <doctest/doctest.h>

#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

constexpr const char* kLinkedRace = "__global__ void k(int* d) { d[0] = threadIdx.x; }\n";

size_t drafts_beneath(const platform::TemporaryFolder& home) {
    return storage::store::list(home.path() / "warpbook/drafts").size();
}

TEST_CASE("a copied link reopens the code, launch and view when it is pasted into another window") {
    std::string copied;
    workbook::Slide shown;
    {
        UiDriver first;
        CHECK(first.application->fragment().empty());
        const std::string place = first.application->place();
        first.write(kLinkedRace);
        first.press(ImGuiKey_Escape);
        for (const ImGuiKey key : {ImGuiKey_UpArrow, ImGuiKey_C, ImGuiKey_I, ImGuiKey_Period}) first.press(key);
        CHECK(first.application->place() == place);
        first.click("Share");
        first.click("Copy link");
        copied = ImGui::GetClipboardText();
        shown = first.state().snapshot();
        CHECK(copied == "warpbook:#" + first.application->fragment());
        CHECK(first.application->notice_bar.notices().front().text.starts_with("The link is copied."));
    }
    REQUIRE(shown.view.step != 0);
    UiDriver second;
    second.click("Errors");
    ImGui::SetClipboardText(copied.c_str());
    second.press(ImGuiMod_Ctrl | ImGuiKey_V);
    CHECK(second.state().snapshot() == shown);
    CHECK(second.application->headline().find("Line 1: ") != std::string::npos);
    CHECK(second.application->headline().find("**") == std::string::npos);
}

TEST_CASE_FIXTURE(UiDriver, "each tab, lesson, page and example is a place, and going back to it changes no address") {
    std::vector<std::pair<std::string, std::string>> history;
    const auto remember = [&] {
        CHECK((history.empty() || history.back().first != application->place()));
        history.emplace_back(application->place(), application->fragment());
    };
    remember();
    press(ImGuiKey_K);
    remember();
    for (const char* control : {"Lessons", "Start the first lesson", "Errors", "Paste your own", "My program"}) {
        click(control);
        remember();
    }
    CHECK(history[2].second == "lessons");
    CHECK(history[3].second == "lesson/one-thread-one-cell");
    CHECK(history[4].second == "error/" + explain::catalogue().front().cause);
    for (; !history.empty(); history.pop_back()) {
        application->open_link(history.back().second);
        settle();
        CHECK(std::pair(application->place(), application->fragment()) == history.back());
    }
    CHECK(book().example() == workbook::examples().data());
}

TEST_CASE_FIXTURE(UiDriver, "a link to a built-in kernel whose lines were broken elsewhere opens as that example") {
    const workbook::Example& example = workbook::examples().back();
    workbook::Slide slide = example.start;
    std::string& code = slide.config.source.text;
    code.insert(code.find('(') + 1, "\n    ");
    application->open_link(workbook::fragment_of({.kind = workbook::Link::Kind::Code, .slide = slide}).value());
    settle();
    CHECK(book().config() == slide.config);
    CHECK(book().example() == &example);
    CHECK(book().pipeline.result()->ran());
}

TEST_CASE("Back and a reload keep unsaved code, in one draft") {
    const platform::TemporaryFolder home;
    std::optional<UiDriver> driver(std::in_place, ImVec2(1280, 720), home.path());
    driver->write(kLinkedRace);
    const std::string edited = driver->application->fragment();
    for (const std::string& link : std::vector<std::string>{"lessons", edited, "", edited, "", edited}) {
        driver->application->open_link(link);
        driver->settle();
        CHECK(drafts_beneath(home) == 1);
    }
    driver.emplace(ImVec2(1280, 720), home.path());
    driver->application->open("https://example.org/#" + edited);
    driver->settle();
    CHECK(driver->book().config().source.text == kLinkedRace);
    REQUIRE(drafts_beneath(home) == 1);
    CHECK(workbook::read_workbook(driver->state().drafts().at(0)).open.config.source.text == kLinkedRace);
}

TEST_CASE_FIXTURE(UiDriver, "a link that leads nowhere gets a message, and changes nothing") {
    press(ImGuiKey_K);
    const std::string here = application->fragment();
    for (const std::string& link :
         std::vector<std::string>{here.substr(0, 60), "lesson/none", "lesson/week/one", "error/none", "other"}) {
        CAPTURE(link);
        application->open_link(link);
        CHECK(application->headline() == state().error_message);
        CHECK_FALSE(std::exchange(state().error_message, {}).empty());
        CHECK(application->fragment() == here);
    }
}

TEST_CASE_FIXTURE(UiDriver, "a pack's lesson and an error page have links and titles") {
    application->open("data/formats/handout-1.zip");
    settle();
    const course::Pack pack = course::read_pack("data/formats/handout-1.zip");
    const std::string link = "warpbook:#lesson/" + pack.lessons.front().id();
    application->open(link);
    settle();
    click("Copy link");
    CHECK(ImGui::GetClipboardText() == link);
    CHECK(application->title() == pack.lessons.front().text().title + " · Warpbook");

    const explain::Page& page = explain::catalogue().at(3);
    application->open_link("#error/" + page.cause);
    settle();
    click("Copy link");
    CHECK(ImGui::GetClipboardText() == "warpbook:#error/" + page.cause);
    CHECK(application->title() == application->headline() + " · Warpbook");
}

TEST_CASE("work is at risk only while it is neither stored nor in the address") {
    const platform::TemporaryFolder home;
    platform::write_text(home.path() / "warpbook", "a file in the place of the folder");
    UiDriver driver({1280, 720}, home.path());
    CHECK_FALSE(driver.application->would_lose_work());
    driver.write(kLinkedRace);
    CHECK(driver.application->would_lose_work());
    CHECK(driver.application->fragment().starts_with("code/1/"));
    CHECK_FALSE(driver.application->would_lose_work());
    driver.click("Lessons");
    CHECK(driver.application->fragment() == "lessons");
    CHECK(driver.application->would_lose_work());
}

}  // namespace
}  // namespace wb::test
