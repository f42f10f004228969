// Explore, used by mouse and keyboard with no window.
#include "support/kernels.hpp"
#include "support/ui_driver.hpp"
#include "ui/kit/controls.hpp"

namespace wb::test {
namespace {

using view::Selection;

TEST_CASE_FIXTURE(UiDriver, "a grid with x and y swapped gets a note, and another architecture can be chosen") {
    click("Swap x and y");
    CHECK(book().pipeline.debug_run()->notes.at(0).title == "The grid and the kernel have x and y swapped");
    book().edit("__global__ void k(int* d) { d[0] = __CUDA_ARCH__; }");
    click("Data");
    click("sm_86");
    CHECK(values_of(book().pipeline.result()->traced.trace.buffers.at(0)).at(0) == 860);
}

TEST_CASE_FIXTURE(UiDriver, "a dimension can be stepped, typed, dragged and keyed, and each change undone") {
    const auto launched_grid = [&] { return viewer().memory_view()->trace.shape.grid; };
    click("Grid x +");
    CHECK(launched_grid() == Dim3{5, 3});
    click("Grid y");
    type("12\n");
    CHECK(launched_grid() == Dim3{5, 12});
    drag(place_of("Grid z"), {32, 0});
    CHECK(launched_grid() == Dim3{5, 12, 5});
    press(ImGuiKey_X);
    press(ImGuiMod_Shift | ImGuiKey_UpArrow);
    press(ImGuiKey_DownArrow);
    CHECK(launched_grid() == Dim3{9, 12, 5});
    type("100\n");
    CHECK(launched_grid() == Dim3{100, 12, 5});
    for (int i = 0; i < 4; ++i) press(ImGuiMod_Ctrl | ImGuiKey_Z);
    CHECK(launched_grid() == Dim3{5, 12});
    click("Redo");
    CHECK(launched_grid() == Dim3{5, 12, 5});
}

TEST_CASE_FIXTURE(UiDriver, "the grids are linked both ways") {
    click("Remove the guard");
    point(place_of_cell(70));
    CHECK(viewer().highlight().threads == std::vector<int64_t>{4 * 16 + 4, 7 * 16 + 2});
    point(place_of_thread(17));
    CHECK(viewer().highlight().cells == std::vector<int64_t>{5});
    CHECK(viewer().highlight().block_cells.size() == 16);
    click(place_of_cell(140));
    point({});
    CHECK(viewer().highlight().selection == Selection{Selection::Kind::Cell, 140});
    point(place_of_thread(0) - ImVec2(0, ui::em(0.45)));
    CHECK(viewer().highlight().selection == Selection{Selection::Kind::Block, 0});
}

TEST_CASE_FIXTURE(UiDriver, "an illegal launch can be tried, and its nearest legal shape taken") {
    click("2,048 threads a block");
    CHECK(book().pipeline.result()->status == launch::LaunchResult::Status::LaunchError);
    click("Use this launch");
    CHECK(viewer().memory_view()->trace.shape == Shape{{1, 2}, {64, 16}});
}

TEST_CASE_FIXTURE(UiDriver, "16 million cells are drawn through textures, and zoom in to the one under the pointer") {
    click("16 million cells");
    CHECK_FALSE(backend.textures.empty());
    point(place_of_cell(4096 * 3000 + 1234));
    const int64_t before = viewer().highlight().selection.number;
    for (int i = 0; i < 8; ++i) scroll(4);
    CHECK(viewer().highlight().selection.number == before);
    CHECK(place_of_cell(before + 1).x - place_of_cell(before).x > ui::em(4));
    const ImVec2 was = place_of_cell(before);
    drag(place_of("memory"), {-40, 20});
    CHECK(place_of_cell(before).x == was.x - 40);
    press(ImGuiKey_F);
    CHECK(application->explore.grid_pane.memory.is_fitted());
}

TEST_CASE_FIXTURE(UiDriver, "Present mode is full screen, larger, and driven by keys") {
    const float text = ui::kBody.height();
    press(ImGuiKey_P);
    CHECK(backend.full_screen);
    CHECK(ui::kBody.height() > text * 1.3);
    CHECK_FALSE(sees("Kernel"));
    press(ImGuiKey_PageDown);
    CHECK(book().suggestion()->label == "Remove the guard");
    press(ImGuiKey_T);
    CHECK(&ui::theme() == &picture::Theme::light());
    press(ImGuiKey_Escape);
    CHECK_FALSE(backend.full_screen);
}

TEST_CASE_FIXTURE(UiDriver, "a file that cannot be opened changes nothing") {
    const launch::LaunchConfig before = book().config();
    application->open("no such file.cu");
    settle();
    click("Close");
    CHECK(book().config() == before);
}

TEST_CASE("every control lies inside the window, in every suggested launch") {
    for (const ImVec2 size : {ImVec2(1280, 720), ImVec2(1920, 1080)}) {
        UiDriver driver(size);
        for (const workbook::Slide* last = nullptr; driver.book().suggestion() != last;
             driver.press(ImGuiKey_PageDown)) {
            last = driver.book().suggestion();
            for (const auto& [name, box] : ui::control_boxes())
                CHECK_MESSAGE(ImRect({}, size).Contains(box.GetCenter()), last->label, ": ", name);
        }
    }
}

}  // namespace
}  // namespace wb::test
