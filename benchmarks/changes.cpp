#include <thread>

#include "support/ui_driver.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"
#include "window.hpp"

namespace wb {
namespace {

using tasks::median;
using tasks::Stopwatch;

const workbook::Example& id_example() {
    return *std::ranges::find(workbook::examples(), "global_1d.cu",
                              [](const workbook::Example& e) { return e.start.config.source.name; });
}

void measure_next_frame() {
    constexpr int kChanges = 100;
    test::UiDriver driver;
    driver.book().follow(id_example(), id_example().start);
    driver.book().change([](launch::LaunchConfig& config) {
        config.shape = {{256}, {256}};
        config.extent = {65536};
    });
    driver.settle();
    std::vector<double> times;
    int in_time = 0;
    for (int i = 0; i < kChanges; ++i) {
        const ImGuiKey key = i % 2 == 0 ? ImGuiKey_DownArrow : ImGuiKey_UpArrow;
        ImGui::GetIO().AddKeyEvent(key, true);
        const Stopwatch stopwatch;
        driver.frame();
        times.push_back(stopwatch.milliseconds());
        in_time += driver.viewer().memory_view()->trace.shape.grid.x == (i % 2 == 0 ? 255U : 256U) ? 1 : 0;
        ImGui::GetIO().AddKeyEvent(key, false);
        driver.settle();
    }
    fmt::print(
        "A key changes the grid, at 65,536 threads\n  drawn in the same frame {:8} of {}\n  that frame             "
        "{:9.2f} ms\n",
        in_time, kChanges, median(times));
}

}  // namespace

// Each edit types one more digit of a number, so no two compile the same code.
EditTimes time_edits() {
    constexpr int kEdits = 15;
    test::UiDriver driver;
    driver.book().change([](launch::LaunchConfig& config) { config.source = workbook::starter(); });
    driver.settle();
    driver.write("__global__ void k(long long* d) { d[threadIdx.x] = 1; }");
    for (int i = 0; i < 3; ++i) driver.press(ImGuiKey_LeftArrow);
    std::vector<double> times, compiling;
    for (int i = 0; i < kEdits; ++i) {
        const launch::BuildPointer before = driver.book().pipeline.last_good()->build;
        ImGui::GetIO().AddInputCharacter('1');
        const Stopwatch stopwatch;
        for (driver.frame(); driver.book().pipeline.last_good()->build == before; driver.frame())
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        times.push_back(stopwatch.milliseconds());
        compiling.push_back(driver.book().pipeline.last_good()->build->milliseconds);
        driver.settle();
    }
    return {median(times), median(compiling)};
}

void measure_changes() {
    measure_next_frame();
    const EditTimes edit = time_edits();
    fmt::print("An edit\n  {:23}{:9.2f} ms\n  {:23}{:9.2f} ms\n", "to its picture", edit.to_picture_ms,
               "of that, compiling", edit.compiling_ms);
}

}  // namespace wb
