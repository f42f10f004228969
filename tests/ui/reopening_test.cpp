// The launch that a file opens with in the window, and all that comes back when Warpbook is opened again.
#include <doctest/doctest.h>

#include "support/disk.hpp"
#include "support/ui_driver.hpp"
#include "ui/explore/origin_line.hpp"

namespace wb::test {
namespace {

constexpr const char* kTileCode = R"(__global__ void flip(const float* in, float* out) {
    __shared__ float tile[16][16];
    tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 16 + threadIdx.x];
    __syncthreads();
    out[threadIdx.y * 16 + threadIdx.x] = tile[15 - threadIdx.y][15 - threadIdx.x];
}
__global__ void fill(int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = i;
}
)";

struct Returning {
    Returning() {
        platform::write_text(file, kTileCode);
        start();
    }
    void start() {
        driver.reset();
        driver = std::make_unique<UiDriver>(ImVec2{1366, 768}, home.path());
        driver->application->reopen();
        driver->settle();
    }
    void open() const {
        driver->application->open(file);
        driver->settle();
    }
    workbook::Workbook& book() const { return driver->book(); }
    std::string code() const { return book().config().source.text; }
    std::string on_disk() const { return platform::read_text(file, limits::kSourceBytes); }
    size_t drafts() const { return storage::store::list(home.path() / "warpbook/drafts").size(); }

    platform::TemporaryFolder home, work;
    std::filesystem::path file = work.path() / "my tiles é.cu";
    std::unique_ptr<UiDriver> driver;
};

TEST_CASE_FIXTURE(Returning, "a file, another of its kernels and pasted code each open with a launch that fits") {
    driver->application->open(file);
    while (!driver->application->settled()) {
        driver->frame();
        REQUIRE(book().pipeline.result()->findings.empty());
    }
    CHECK(book().config().shape == Shape{{1}, {16, 16}});
    CHECK(ui::origin_sentence(book()) == "Warpbook guessed this launch from the code.");
    driver->click("fill");
    CHECK(book().config().shape == Shape{{4}, {32}});
    book().undo();
    book().undo();
    driver->settle();
    CHECK(book().example() != nullptr);

    driver->click("Code");
    driver->press(ImGuiMod_Ctrl | ImGuiKey_A);
    ImGui::SetClipboardText(kTileCode);
    driver->press(ImGuiMod_Ctrl | ImGuiKey_V);
    CHECK(book().config().shape == Shape{{1}, {16, 16}});
    CHECK(book().pipeline.findings().empty());
}

TEST_CASE_FIXTURE(Returning, "an edit that outgrows a guess is offered the change, and a mistake is not") {
    open();
    driver->click("fill");
    std::string edited = kTileCode;
    book().edit(edited.replace(edited.find("out[i]"), 6, "out[3 * i + 2]"));
    driver->settle();
    CHECK_FALSE(UiDriver::sees("Show me"));
    driver->click("Use 360 cells for out");
    CHECK(book().pipeline.findings().empty());
    CHECK(code() == edited);
    book().edit(edited.replace(edited.find("i < n"), 5, "i <= n"));
    driver->settle();
    CHECK(UiDriver::sees("Show me"));
}

TEST_CASE_FIXTURE(Returning, "the tab, the code, the launch and the view come back, and a file keeps its launch") {
    CHECK(book().example() == &workbook::examples().front());
    open();
    driver->click("fill");
    driver->click("Grid x +");
    driver->click("Warp");
    driver->explore().pane_sizes["left"] = -1.5;
    const workbook::Slide left = driver->state().snapshot();
    driver->application->lessons.open("", "add-vectors");
    driver->click("Lessons");
    start();
    CHECK(driver->application->title().find("my tiles") == std::string::npos);
    CHECK(driver->application->lessons.view()->lesson()->id() == "warpbook/add-vectors");
    driver->click("Explore");
    CHECK(driver->state().snapshot() == left);
    CHECK(driver->explore().pane_sizes.at("left") == -1.5);
    CHECK(book().file() == file);
    CHECK_FALSE(book().modified());

    driver->press(ImGuiKey_K);
    const workbook::Example* example = book().example();
    start();
    CHECK(book().example() == example);
    driver->click("Recent");
    driver->click("my tiles é.cu");
    CHECK(book().config() == left.config);
    CHECK(book().origin().kind == launch::LaunchOrigin::Kind::Remembered);
    driver->click("Reset");
    CHECK(book().config().shape.grid == Dim3{4});

    // A launch is not kept for kernels that have gone.
    driver->click("Grid x +");
    driver.reset();
    platform::write_text(file, "__global__ void other(int* d) { d[threadIdx.x] = 1; }");
    start();
    CHECK(code() == on_disk());
    CHECK(book().pipeline.result()->ran());
    CHECK(book().config().shape.grid == Dim3{1});
}

TEST_CASE_FIXTURE(Returning, "unsaved code comes back unsaved, and never in the way of a file that has changed") {
    open();
    const std::string mine = std::string(kTileCode) + "// mine\n";
    book().edit(mine);
    driver->settle();
    for (int again = 0; again < 2; ++again) {
        start();
        CHECK(code() == mine);
        CHECK(book().modified());
        CHECK(book().file() == file);
        CHECK(drafts() == 1);
    }
    CHECK(on_disk() == kTileCode);

    driver.reset();
    platform::write_text(file, "// theirs\n");
    start();
    CHECK(code() == mine);
    CHECK(book().file().empty());
    CHECK(book().modified());
    CHECK(on_disk() == "// theirs\n");
}

TEST_CASE_FIXTURE(Returning, "code whose file has gone comes back, and is then kept in a draft") {
    open();
    driver.reset();
    std::filesystem::remove(file);
    start();
    CHECK(code() == kTileCode);
    CHECK(book().modified());
    CHECK(drafts() == 1);
}

TEST_CASE_FIXTURE(Returning, "a damaged session is left alone, and a full disk does not keep the window open") {
    driver.reset();
    const std::filesystem::path session = home.path() / "warpbook/session.toml";
    std::filesystem::create_directories(session.parent_path());
    platform::write_text(session, "format = 1\ntab = [");
    start();
    CHECK(book().example() == &workbook::examples().front());
    driver->click("Grid x +");
    const launch::LaunchConfig left = book().config();
    start();
    CHECK(book().config() == left);
    CHECK(platform::read_text(session, 100) == "format = 1\ntab = [");

    const FullDisk full;
    driver->click("Grid x +");
    driver->application->ask_to_close();
    driver->settle();
    CHECK(driver->application->closed());
}

TEST_CASE_FIXTURE(Returning, "the files of format 1 open whole, and are written the same") {
    driver.reset();
    const std::filesystem::path folder = home.path() / "warpbook", formats = "data/formats";
    const std::string path = "/homework/scale.cu";
    std::filesystem::create_directories(folder / "launches");
    std::filesystem::copy(formats / "session-1.toml", folder / "session.toml");
    std::filesystem::copy(formats / "recent-1.toml", folder / "recent.toml");
    std::filesystem::copy(formats / "launch-1.toml", folder / "launches/3e6e0bf433b745a1.toml");
    {
        storage::UserData stored({folder, folder});
        const auto text_of = [&](const char* name) { return platform::read_text(formats / name, 9999); };
        CHECK("format = 1\n" + stored.session.current().keys() == text_of("session-1.toml"));
        CHECK("format = 1\n" + stored.recent.current().keys() == text_of("recent-1.toml"));
        CHECK("format = 1\n" + stored.launch_of(path).current().keys() == text_of("launch-1.toml"));
        CHECK(stored.session.current().window == storage::WindowPlace{-20, 40, 1300, 700, true});
    }
    start();
    CHECK(driver->application->title() == "Errors · Warpbook");
    CHECK(book().config().shape == Shape{{5}, {32}});
    CHECK(book().origin().follows.at("n") == 0);
}

TEST_CASE("two windows add to one list of recent files") {
    const platform::TemporaryFolder home;
    const std::filesystem::path folder = home.path() / "warpbook";
    storage::UserData first({folder, folder}), second({folder, folder});
    for (const auto& [window, path] : {std::pair{&first, "/a.cu"}, {&second, "/b.cu"}, {&first, "/c.cu"}}) {
        window->recent.change([added = path](storage::RecentFiles& recent) { recent.add(added); });
        window->finish_writes();
    }
    CHECK(first.recent.current().paths == std::vector<std::string>{"/c.cu", "/b.cu", "/a.cu"});
}

TEST_CASE_FIXTURE(Returning, "a lesson opens and saves a file, and keeps the code that was there") {
    driver->application->lessons.open("", "add-vectors");
    driver->click("Lessons");
    const launch::LaunchConfig start = book().config();
    const std::string mine = code() + "// mine\n";
    book().edit(mine);
    driver->press(ImGuiMod_Ctrl | ImGuiKey_S);
    driver->choose_file(work.path() / "answer.cu");
    CHECK(platform::read_text(work.path() / "answer.cu", 9999) == mine);

    std::filesystem::rename(file, work.path() / "tiles.cu");
    driver->click("Open");
    driver->choose_file(work.path() / "tiles.cu");
    CHECK(code() == kTileCode);
    CHECK(book().config().source.name == start.source.name);
    CHECK(book().config().shape == start.shape);
    CHECK(driver->application->user_data.progress("warpbook/add-vectors").current().code == kTileCode);
    driver->click("Start again");
    driver->click("Your earlier code, number 1");
    CHECK(code() == mine);
}

}  // namespace
}  // namespace wb::test
