// Saving happens in the background: the window's thread takes no file lock and writes no file, and loses nothing.
#include <doctest/doctest.h>

#include <fstream>

#include "support/disk.hpp"
#include "support/skip.hpp"
#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

constexpr const char* kFirstCode = "__global__ void k(int* d) { *d = 1; }";
constexpr const char* kSecondCode = "__global__ void k(int* d) { *d = 2; }";

std::string text_in(const std::filesystem::path& file) { return platform::read_text(file, limits::kSourceBytes); }

// As Linux counts them, for the calling thread alone.
uint64_t write_calls() {
    std::ifstream counters("/proc/thread-self/io");
    uint64_t count = 0;
    for (std::string name; counters >> name >> count;)
        if (name == "syscw:") return count;
    skip_without_tool("this kernel does not count a thread's writes");
}

TEST_CASE("settings, progress, drafts, code, workbooks and exports are all written by other threads") {
    const platform::TemporaryFolder home, work;
    UiDriver driver({1280, 720}, home.path());
    const uint64_t before = write_calls();
    driver.press(ImGuiKey_T);
    driver.book().edit(kFirstCode);
    driver.settle();
    const size_t drafts = storage::store::list(home.path() / "warpbook/drafts").size();
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    driver.choose_file(work.path() / "kernel.cu");
    for (const char* row : {"Save a workbook", "Export a drawing that scales"}) {
        driver.click("Share");
        driver.click(row);
        driver.choose_file(work.path() / "shared");
    }
    driver.click("My program");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    driver.choose_file(work.path() / "program.cu");
    driver.click("Lessons");
    driver.application->lessons.open(course::built_in_pack(), course::built_in_pack().lessons.front());
    driver.press(ImGuiKey_F3);
    CHECK(write_calls() == before);

    CHECK(drafts == 1);
    CHECK(storage::store::list(home.path() / "warpbook/drafts").empty());
    CHECK(storage::store::list(work.path()).size() == 4);
    CHECK(text_in(work.path() / "kernel.cu") == kFirstCode);
    storage::UserData stored({home.path() / "warpbook", home.path() / "warpbook"});
    CHECK(stored.settings.current().light);
    CHECK(stored.progress(course::built_in_pack().lessons.front().id()).current().hints == 1);
}

TEST_CASE("frames go on while another Warpbook holds the lock, and closing waits for the write") {
    const platform::TemporaryFolder home;
    UiDriver driver({1280, 720}, home.path());
    {
        const LockedFolder locked(home.path() / "warpbook");
        driver.application->user_data.settings.change([](storage::Settings& s) { s.light = true; });
        driver.application->ask_to_close();
        for (int i = 0; i < 5; ++i) driver.frame();
        CHECK(&ui::theme() == &picture::Theme::light());
        CHECK_FALSE(driver.application->closed());
    }
    driver.settle();
    CHECK(driver.application->closed());
    CHECK(text_in(home.path() / "warpbook/settings.toml").find("light = true") != std::string::npos);
}

TEST_CASE_FIXTURE(UiDriver, "a save that fails keeps its dialog, and Save and close waits for one that works") {
    const platform::TemporaryFolder folder;
    book().edit(kFirstCode);
    application->ask_to_close();
    settle();
    click("Save and close");
    choose_file(folder.path() / "missing/mine.cu");
    CHECK(sees("File name"));
    CHECK(book().modified());
    CHECK_FALSE(application->closed());
    choose_file(folder.path() / "mine.cu");
    CHECK(application->closed());
    CHECK(text_in(folder.path() / "mine.cu") == kFirstCode);
}

TEST_CASE_FIXTURE(UiDriver, "what is typed or opened during a save is neither lost nor taken for saved") {
    const platform::TemporaryFolder folder;
    const std::filesystem::path file = folder.path() / "mine.cu";
    platform::write_text(file, "// old");
    application->open(file);
    book().edit(kFirstCode);
    state().save(false);
    book().edit(kSecondCode);
    settle();
    CHECK(text_in(file) == kFirstCode);
    CHECK(book().config().source.text == kSecondCode);
    CHECK(book().modified());

    state().save(false);
    book().open(workbook::starter());
    settle();
    CHECK(text_in(file) == kSecondCode);
    CHECK(book().file().empty());

    book().undo();
    std::filesystem::remove_all(folder.path());
    state().save(false);
    settle();
    CHECK(state().error_message.starts_with("Cannot write"));
}

}  // namespace
}  // namespace wb::test
