#include "window.hpp"

#include <re2/re2.h>

#include <cstdlib>
#include <thread>

#include "support/children.hpp"
#include "support/ui_driver.hpp"
#include "support/virtual_screen.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"
#include "ui/backend/desktop/glfw_backend.hpp"
#include "workbook/workbook_file.hpp"

namespace wb {
namespace {

using namespace std::chrono_literals;
using tasks::median;
using tasks::Stopwatch;

constexpr int kFrames = 200;

// The first example, on an image 4,096 cells wide.
workbook::Slide image_of(uint32_t rows) {
    workbook::Slide slide = workbook::examples().front().start;
    slide.config.shape = {{256, (rows + 15) / 16}, {16, 16}};
    slide.config.extent = {4096, rows};
    return slide;
}

std::string about(int process, const char* file) {
    return platform::read_text(fmt::format("/proc/{}/{}", process, file), limits::kSourceBytes);
}

double processor_ms(int process) {
    double nanoseconds = 0;
    for (const auto& thread : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process)))
        nanoseconds += std::stod(platform::read_text(thread.path() / "schedstat", limits::kSourceBytes));
    return nanoseconds / 1e6;
}

void wait_until_quiet(int process) {
    for (double before = -1; processor_ms(process) > before + 1; std::this_thread::sleep_for(1s))
        before = processor_ms(process);
}

void measure_start_and_rest() {
    constexpr int kStarts = 5;
    constexpr auto kRest = 10s;
    const ImVec2 cell =
        test::UiDriver().explore().grid_pane.memory.box_of(3).value_or(ImRect()).GetBL() + ImVec2(5, -5);
    std::vector<double> times;
    for (int i = 0; i < kStarts; ++i) {
        test::VirtualScreen screen;
        const Stopwatch stopwatch;
        screen.start_warpbook();
        while (screen.pixel(static_cast<int>(cell.x), static_cast<int>(cell.y)) != picture::Theme::dark().category(0))
            std::this_thread::sleep_for(2ms);
        times.push_back(stopwatch.milliseconds());
        if (times.size() < kStarts) continue;
        fmt::print("  {:33}{:9.0f} ms\n", "start to first picture", median(times));
        wait_until_quiet(screen.warpbook_process());
        const double before = processor_ms(screen.warpbook_process());
        std::this_thread::sleep_for(kRest);
        fmt::print("  {:33}{:9.2f} ms\n", "processor time in 10 idle seconds",
                   processor_ms(screen.warpbook_process()) - before);
    }
}

double peak_bytes(int process) {
    double kilobytes = 0;
    RE2::PartialMatch(about(process, "status"), R"(VmHWM:\s*(\d+))", &kilobytes);
    return kilobytes * 1024;
}

struct Peaks {
    double window = 0, gpu_worker = 0;
};

// After twenty quick changes of the grid, so that it holds the launch on screen and the next.
Peaks peaks_with(const workbook::Slide& slide) {
    const platform::TemporaryFolder folder;
    platform::write_text(folder.path() / "a.warpbook", workbook::workbook_text({slide}));
    test::VirtualScreen screen;
    screen.start_warpbook(folder.path() / "a.warpbook");
    screen.focus_window();
    wait_until_quiet(screen.warpbook_process());
    for (int delay = 20; delay <= 200; delay += 20)
        screen.xdotool({"key", "--delay", std::to_string(delay), "Down", "Up"});
    wait_until_quiet(screen.warpbook_process());
    Peaks peaks{peak_bytes(screen.warpbook_process())};
    for (const int worker : test::children_named("warpbook-gpu", false, screen.warpbook_process()))
        peaks.gpu_worker = peak_bytes(worker);
    return peaks;
}

void measure_memory() {
    const Peaks empty = peaks_with(workbook::examples().front().start);
    fmt::print("  {:33}{:9.0f} MB\n", "peak memory, 140 cells", empty.window / 1e6);
    for (const uint32_t rows : {410U, 4096U}) {
        const workbook::Slide slide = image_of(rows);
        const auto cells = static_cast<double>(slide.config.extent.count());
        const Peaks peaks = peaks_with(slide);
        fmt::print("  {:33}{:9.1f} bytes a cell above that\n",
                   fmt::format("with {} cells", format_count(slide.config.extent.count())),
                   (peaks.window - empty.window) / cells);
        if (peaks.gpu_worker != 0)
            fmt::print("  {:33}{:9.1f} bytes a cell\n", "and in the GPU's worker",
                       (peaks.gpu_worker - empty.gpu_worker) / cells);
    }
}

constexpr std::string_view kLongLoop = R"(__global__ void loop(float* out) {
    float sum = 0;
    for (int k = 0; k < 1000000; ++k) {
        sum += k * 0.5f;
    }
    out[threadIdx.x] = sum;
}
)";

// The peak is read while the command still has steps to print, and so is still there.
void measure_listing_steps(const std::filesystem::path& code) {
    const std::string command = fmt::format("echo $$; exec '{}' trace '{}' --grid 1 --block 32 --steps",
                                            platform::program_path("warpbook").string(), code.string());
    // NOLINTNEXTLINE(bugprone-command-processor): the shell gives the process's number
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    std::array<char, 256> line{};
    int process = 0;
    double peak = 0;
    uint64_t lines = 0;
    for (; output && std::fgets(line.data(), static_cast<int>(line.size()), output.get()) != nullptr; ++lines) {
        if (lines == 0) process = std::stoi(line.data());
        if (lines == 2'990'000) peak = peak_bytes(process);
    }
    if (lines < 3'000'000) throw std::logic_error("not all steps of the loop were listed");
    fmt::print("  {:33}{:9.0f} MB\n", "trace --steps", peak / 1e6);
}

// `draw` goes from ImGui::NewFrame to ImGui::Render.
void time_frames(const char* name, ui::GlfwBackend& window, const std::function<void(int)>& draw) {
    std::vector<double> whole, own;
    for (int i = 0; i < kFrames; ++i) {
        window.wake();
        const Stopwatch stopwatch;
        window.begin_frame();
        draw(i);
        own.push_back(stopwatch.milliseconds());
        window.end_frame();
        whole.push_back(stopwatch.milliseconds());
    }
    fmt::print("  {:33}{:9.2f} ms a frame, {:.2f} of them before OpenGL\n", name, median(whole), median(own));
}

void measure_panning() {
    const test::VirtualScreen screen;
    const platform::TemporaryFolder home;
    setenv("DISPLAY", screen.display().c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    ui::GlfwBackend window(true);
    ui::Application application(window, {home.path(), home.path()});
    ImGuiIO& io = ImGui::GetIO();
    const auto settle = [&] {
        for (int quiet = 0; quiet < 8; quiet = application.settled() ? quiet + 1 : 0) {
            window.wake();
            window.begin_frame();
            application.frame();
            window.end_frame();
        }
    };
    application.book.follow(workbook::examples().front(), image_of(4096));
    settle();
    time_frames("an ImGui frame with nothing in it", window, [](int) {
        ImGui::NewFrame();
        ImGui::Render();
    });
    time_frames("with one empty, full-size window", window, [&](int) {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({});
        ImGui::SetNextWindowSize(io.DisplaySize);
        ImGui::Begin("empty", nullptr, ImGuiWindowFlags_NoDecoration);
        ImGui::End();
        ImGui::Render();
    });
    const auto middle_cell = [&] {
        return application.explore.grid_pane.memory.box_of(2048 * 4096 + 2048).value_or(ImRect()).GetCenter();
    };
    const ImVec2 middle = middle_cell();
    for (const auto& [name, notches] :
         {std::pair("panning 16 million cells, far", 6.0F), {"and near enough to read them", 14.0F}}) {
        io.AddMousePosEvent(middle.x, middle.y);
        settle();
        io.AddMouseWheelEvent(0, notches);
        settle();
        io.MouseClickedTime[ImGuiMouseButton_Left] = -1;
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
        settle();
        float farthest = 0;
        // There and back again.
        time_frames(name, window, [&](int frame) {
            io.AddMousePosEvent(middle.x + 4.0F * static_cast<float>(std::min(frame, kFrames - 1 - frame)), middle.y);
            application.frame();
            farthest = std::max(farthest, middle_cell().x - middle.x);
        });
        if (farthest < kFrames) throw std::logic_error("the picture did not move");
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    }
}

}  // namespace

void measure_stepping() {
    const platform::TemporaryFolder folder;
    fmt::print("Peak memory while stepping a loop of a million turns\n");
    platform::write_text(folder.path() / "loop.cu", std::string(kLongLoop));
    measure_listing_steps(folder.path() / "loop.cu");
    if (!test::VirtualScreen::available())
        return fmt::print("  the window: skipped, since {}\n", test::VirtualScreen::kNeeds);
    const workbook::Slide slide{
        .config = {.source = {"loop.cu", std::string(kLongLoop)}, .shape = {{1}, {32}}, .extent = {32}},
        .view = {.detail = view::DetailView::Timeline,
                 .pinned = {view::Selection::Kind::Cell, 5},
                 .step_size = replay::StepSize::Thread}};
    platform::write_text(folder.path() / "loop.warpbook", workbook::workbook_text({slide}));
    test::VirtualScreen screen;
    screen.start_warpbook(folder.path() / "loop.warpbook");
    screen.focus_window();
    wait_until_quiet(screen.warpbook_process());
    for (const char* key : {"End", "comma", "comma", "comma", "comma"}) {
        screen.xdotool({"key", key});
        wait_until_quiet(screen.warpbook_process());
    }
    fmt::print("  {:33}{:9.0f} MB\n", "the window, in the last turns", peak_bytes(screen.warpbook_process()) / 1e6);
}

void measure_window() {
    if (!test::VirtualScreen::available())
        return fmt::print("The window: skipped, since {}\n", test::VirtualScreen::kNeeds);
    fmt::print("The window, under Xvfb\n");
    measure_start_and_rest();
    measure_memory();
    measure_panning();
}

}  // namespace wb
