// The My program tab, used as a person would use it.
#include <doctest/doctest.h>

#include <algorithm>

#include "platform/system.hpp"
#include "support/pilot.hpp"

namespace wb::test {
namespace {

using Phase = program::Record::Phase;

const program::Record& record_of(const Pilot& pilot) { return pilot.interface->my_program.desk.session.run()->record; }

TEST_CASE("the first program runs when asked, and its launch can be explored with other dimensions") {
    Pilot pilot;
    ui::MyProgram& tab = pilot.interface->my_program;
    pilot.click("My program");
    CHECK(tab.desk.session.run() == nullptr);
    pilot.click("Build and run");
    CHECK(record_of(pilot).phase == Phase::Ended);
    CHECK(std::ranges::count(record_of(pilot).output, '\n') == 1024);
    CHECK(record_of(pilot).executable->diagnoses.at(0).explanation.problems.at(0).page->cause ==
          "printf-format-mismatch");
    pilot.click("Step 3");
    CHECK(tab.desk.selected == 3);

    pilot.click("Launch 1");
    REQUIRE(tab.launch() != nullptr);
    const workbook::Viewer& viewer = tab.launch()->explore.bench.viewer;
    CHECK(viewer.sheet()->coverage.written == 1024);
    CHECK(tab.launch()->book.results.review()->as_written);
    pilot.press(ImGuiKey_B);
    pilot.press(ImGuiMod_Shift | ImGuiKey_DownArrow);
    CHECK(viewer.sheet()->coverage.written == 512);
    pilot.click("Go back to the program's own launch");
    CHECK(viewer.sheet()->coverage.written == 1024);
    pilot.click("Back to the program");
    CHECK(tab.launch() == nullptr);
    pilot.click("Why?");
    CHECK_FALSE(Pilot::sees("Build and run"));
}

TEST_CASE("opening a file runs nothing, and a crash leaves a finding and the output so far") {
    const platform::TemporaryFolder folder;
    platform::write_text(folder.path() / "crash.cu", R"(#include <cstdio>
int main(int, char** arguments) {
    fclose(fopen("ran", "w"));
    int *d, n = 0;
    if (scanf("%d", &n) == 1) printf("%s %d\n", arguments[1], n);
    cudaMalloc(&d, 4);
    return *d;
})");
    Pilot pilot;
    program::Session& session = pilot.interface->my_program.desk.session;
    pilot.interface->open(folder.path() / "crash.cu");
    pilot.settle();
    CHECK(session.run() == nullptr);
    CHECK_FALSE(std::filesystem::exists(folder.path() / "ran"));

    pilot.click("Options");
    pilot.click("Program arguments");
    pilot.type("'two words'");
    pilot.click("Input");
    pilot.type("12");
    pilot.click("Build and run");  // closes the options
    if (session.run() == nullptr) pilot.click("Build and run");
    CHECK(std::filesystem::exists(folder.path() / "ran"));
    CHECK(record_of(pilot).output == "two words 12\n");
    CHECK(session.findings().at(0).cause == "device-pointer-read-on-host");
    CHECK(Pilot::sees("Show me"));
}

TEST_CASE("an endless program can be stopped, and changed code is not lost by closing") {
    Pilot pilot;
    program::Session& session = pilot.interface->my_program.desk.session;
    pilot.click("My program");
    session.history.set("#include <unistd.h>\nint main() { for (;;) pause(); }");
    session.start();
    const auto is_running = [&] {
        const std::scoped_lock lock(session.run()->mutex);
        return record_of(pilot).phase != Phase::Building;
    };
    while (!is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    pilot.frame();
    const ImVec2 stop = Pilot::place_of("Stop");
    ImGui::GetIO().AddMousePosEvent(stop.x, stop.y);
    for (const bool down : {false, true, false}) {
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down);
        pilot.frame();
    }
    pilot.settle();
    CHECK(record_of(pilot).phase == Phase::Cancelled);

    pilot.interface->ask_to_close();
    CHECK_FALSE(pilot.interface->closed());
    pilot.settle();
    pilot.click("Discard the changes");
    CHECK(pilot.interface->closed());
}

}  // namespace
}  // namespace wb::test
