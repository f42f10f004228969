// A background job that fails: the view that waits for it says why, and the window carries on.
#include <doctest/doctest.h>

#include "launch/captured_launch.hpp"
#include "support/kernels.hpp"
#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

class MissingTemporaryFolder {
public:
    MissingTemporaryFolder() { setenv("TMPDIR", "/nonexistent", 1); }
    ~MissingTemporaryFolder() { setenv("TMPDIR", usual_.c_str(), 1); }
    MissingTemporaryFolder(const MissingTemporaryFolder&) = delete;
    MissingTemporaryFolder& operator=(const MissingTemporaryFolder&) = delete;

private:
    std::string usual_ = std::filesystem::temp_directory_path();
};

TEST_CASE_FIXTURE(UiDriver, "with no temporary folder a compilation says so, and the next change tries again") {
    {
        const MissingTemporaryFolder missing;
        for (const std::string name : {"bad.cu", "bad.cl"}) {
            book().open(compile::Source{name, "not code"});
            settle();
            CHECK(book().pipeline.result()->status == launch::LaunchResult::Status::Failed);
            CHECK(book().pipeline.result()->refusal.starts_with("Cannot make a temporary folder"));
        }
    }
    book().resize({workbook::DimensionRow::Grid, 0}, 5);
    settle();
    CHECK(book().pipeline.result()->status == launch::LaunchResult::Status::CompileError);
    book().open(compile::Source{"good.cu", "__global__ void k(int* d) { d[threadIdx.x] = 1; }"});
    settle();
    CHECK(book().pipeline.result()->ran());
}

TEST_CASE_FIXTURE(UiDriver, "occupancy says why ptxas could not be asked, and can ask again") {
    {
        const MissingTemporaryFolder missing;
        click("Occupancy");
        CHECK(
            book().replays.resources(launch::gpu_models().front()).error.starts_with("Cannot make a temporary folder"));
    }
    click("Try again");
    CHECK_FALSE(sees("Try again"));
    CHECK(book().replays.resources(launch::gpu_models().front()).value->has_value());
}

TEST_CASE_FIXTURE(UiDriver, "every view that needs the debug run shows its failure, until another try works") {
    const launch::LaunchResultPointer result = ran("__global__ void k(int* d) { d[0] = threadIdx.x; }", {{1}, {4}});
    const auto broken = std::make_shared<std::atomic<bool>>(true);
    const auto build = std::make_shared<launch::Build>(*result->build);
    build->make_debug_build = [broken, working = result->build](const std::stop_token&) {
        if (*broken) throw std::runtime_error("the disk is gone");
        return working;
    };
    launch::LaunchConfig config = config_for(*build, {{1}, {4}});
    config.captured = std::make_shared<launch::CapturedLaunch>(build, result->launch, result->arguments);
    book().reset_to(config);
    settle();
    CHECK(book().pipeline.debug_error() == "the disk is gone");
    CHECK(book().replays.timeline().error == "the disk is gone");

    // Present mode has no findings pane, so there only the view itself can show the failure.
    click("Present");
    CHECK_FALSE(sees("Try again"));
    for (const auto detail : {view::DetailView::Timeline, view::DetailView::Counters, view::DetailView::Race}) {
        state().go_to(detail);
        settle();
        CHECK(sees("Try again"));
    }
    state().go_to(view::DetailView::None);
    click("Leave");
    *broken = false;
    click("Try again");
    CHECK_FALSE(sees("Try again"));
    CHECK(book().pipeline.debug_run()->of == book().pipeline.last_good());
}

TEST_CASE_FIXTURE(UiDriver, "a replay that throws gives its error, and is not waited for") {
    const replay::MemoryRef unknown{"unknown"};
    book().replays.memory_view(unknown, 1);
    settle();
    CHECK(book().replays.memory_view(unknown, 1).error.find("unknown") != std::string::npos);
}

TEST_CASE_FIXTURE(UiDriver, "a second export does not hide the failure of the first") {
    const platform::TemporaryFolder folder;
    for (const char* name : {"missing/first.svg", "second.svg"}) {
        click("Share");
        click("Export a drawing that scales");
        choose_file(folder.path() / name);
    }
    const std::deque<ui::Notice>& notices = application->notice_bar.notices();
    REQUIRE(notices.size() == 2);
    CHECK(notices.front().failed);
    CHECK(notices.front().text.find("first.svg") != std::string::npos);
    click("OK");
    CHECK(notices.front().text == "Saved " + (folder.path() / "second.svg").string() + ".");
}

}  // namespace
}  // namespace wb::test
