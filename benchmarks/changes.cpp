#include <thread>

#include "support/pilot.hpp"
#include "text/text.hpp"
#include "window.hpp"
#include "workbook/stopwatch.hpp"

namespace wb {
namespace {

using workbook::median;
using workbook::Stopwatch;

const workbook::Example& id_example() {
    return *std::ranges::find(workbook::examples(), "global_1d.cu",
                              [](const workbook::Example& e) { return e.start.setup.source.name; });
}

void measure_next_frame() {
    constexpr int kChanges = 100;
    test::Pilot pilot;
    pilot.book().follow(id_example(), id_example().start);
    pilot.book().change([](workbook::Setup& setup) {
        setup.shape = {{256}, {256}};
        setup.extent = {65536};
    });
    pilot.settle();
    std::vector<double> times;
    int in_time = 0;
    for (int i = 0; i < kChanges; ++i) {
        const ImGuiKey key = i % 2 == 0 ? ImGuiKey_DownArrow : ImGuiKey_UpArrow;
        ImGui::GetIO().AddKeyEvent(key, true);
        const Stopwatch stopwatch;
        pilot.frame();
        times.push_back(stopwatch.milliseconds());
        in_time += pilot.viewer().sheet()->trace.shape.grid.x == (i % 2 == 0 ? 255U : 256U) ? 1 : 0;
        ImGui::GetIO().AddKeyEvent(key, false);
        pilot.settle();
    }
    fmt::print(
        "A key changes the grid, at 65,536 threads\n  drawn in the same frame {:8} of {}\n  that frame             "
        "{:9.2f} ms\n",
        in_time, kChanges, median(times));
}

// Each edit types one more digit of a number, so no two compile the same code.
void measure_editing() {
    constexpr int kEdits = 15;
    test::Pilot pilot;
    pilot.book().change([](workbook::Setup& setup) { setup.source = workbook::starter(); });
    pilot.settle();
    pilot.write("__global__ void k(long long* d) { d[threadIdx.x] = 1; }");
    for (int i = 0; i < 3; ++i) pilot.press(ImGuiKey_LeftArrow);
    std::vector<double> times, compiling;
    for (int i = 0; i < kEdits; ++i) {
        const workbook::BuildPointer before = pilot.book().results.last_good()->build;
        ImGui::GetIO().AddInputCharacter('1');
        const Stopwatch stopwatch;
        for (pilot.frame(); pilot.book().results.last_good()->build == before; pilot.frame())
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        times.push_back(stopwatch.milliseconds());
        compiling.push_back(pilot.book().results.last_good()->build->milliseconds);
        pilot.settle();
    }
    fmt::print("An edit\n  {:23}{:9.2f} ms\n  {:23}{:9.2f} ms\n", "to its picture", median(times), "of that, compiling",
               median(compiling));
}

}  // namespace

void measure_changes() {
    measure_next_frame();
    measure_editing();
}

}  // namespace wb
