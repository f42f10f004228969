// The real window under Xvfb. A UiDriver takes the same steps, and so knows where on the screen everything is.
#include "support/desktop_driver.hpp"
#include "support/kernels.hpp"
#include "support/ui_driver.hpp"
#include "ui/kit/controls.hpp"

namespace wb::test {
namespace {

// Inside a cell, clear of its label and its corners.
ImVec2 spot_in(const UiDriver& driver, int64_t cell) {
    const ImRect box = driver.application->explore.grid_pane.memory.box_of(cell).value_or(ImRect());
    return {box.Min.x + 3, box.GetCenter().y};
}

TEST_CASE("changing a dimension by mouse and by key recolours the cells") {
    const DesktopDriver desktop;
    UiDriver driver;
    CHECK(desktop.comes_to_show(spot_in(driver, 3), dark().category(0)));
    const ImVec2 at_first = spot_in(driver, 4);
    CHECK(desktop.pixel(at_first) == dark().category(1));
    CHECK(desktop.pixel(spot_in(driver, 56)) == dark().category(4));

    desktop.click(UiDriver::place_of("Block x +"));
    driver.click("Block x +");
    CHECK(desktop.comes_to_show(spot_in(driver, 4), dark().category(0)));
    CHECK(desktop.pixel(spot_in(driver, 5)) == dark().category(1));

    desktop.keys({"y", "Up"});
    CHECK(desktop.comes_to_show(spot_in(driver, 56), dark().category(0)));
    CHECK(desktop.pixel(spot_in(driver, 70)) == dark().category(4));

    desktop.keys({"ctrl+z", "ctrl+z"});
    CHECK(desktop.comes_to_show(at_first, dark().category(1)));
}

TEST_CASE("Ctrl++ makes the text larger on a Spanish keyboard") {
    const DesktopDriver desktop;
    desktop.keys({"Shift_L"});  // the server makes its keyboard at the first key
    desktop.set_keyboard("es");
    const ImVec2 under_top_bar(640, 46);
    REQUIRE(desktop.pixel(under_top_bar) != dark().panel);
    desktop.keys({"ctrl+plus", "ctrl+plus"});
    CHECK(desktop.comes_to_show(under_top_bar, dark().panel));
}

TEST_CASE("a racy kernel is typed, Show me finds the cell, and a barrier ends the finding") {
    const DesktopDriver desktop;
    UiDriver driver;
    const auto click = [&](const std::string& control) {
        desktop.click(UiDriver::place_of(control));
        driver.click(control);
    };
    const auto inside = [](const std::string& control) { return ui::control_boxes().at(control).Min + ImVec2(5, 12); };
    click("Kernel");
    click("Write a kernel");
    const std::string racy =
        "__global__ void k(int* out) {\n__shared__ int s[32];\nint t = threadIdx.x;\ns[t] = t;\n"
        "out[blockIdx.x * 32 + t] = s[31 - t];\n}";
    desktop.click(UiDriver::place_of("Code"));
    desktop.keys({"ctrl+a"});
    desktop.type(racy);
    driver.write(racy);
    REQUIRE(summary_of(driver.book().pipeline.findings()).starts_with("race:"));
    const ImVec2 show_me = inside("Show me");
    REQUIRE(desktop.comes_to_show(show_me, dark().accent_fill));

    click("Show me");
    CHECK(driver.viewer().memory().name == "s");
    CHECK(driver.viewer().pinned.kind == view::Selection::Kind::Cell);
    CHECK(desktop.comes_to_show(inside("s · shared"), dark().accent_fill));

    click("Code");
    desktop.keys({"ctrl+End", "Up", "Up", "End"});
    desktop.type("\n__syncthreads();");
    for (const ImGuiKeyChord key :
         std::vector<ImGuiKeyChord>{ImGuiMod_Ctrl | ImGuiKey_End, ImGuiKey_UpArrow, ImGuiKey_UpArrow, ImGuiKey_End})
        driver.press(key);
    driver.type("\n__syncthreads();");
    CHECK(driver.book().pipeline.result()->ran());
    CHECK_FALSE(UiDriver::sees("Show me"));
    CHECK(desktop.comes_to_show(spot_in(driver, 0), dark().category(0)));
    CHECK(desktop.ceases_to_show(show_me, dark().accent_fill));
}

TEST_CASE("a large launch reaches the screen through textures") {
    const DesktopDriver desktop;
    UiDriver driver;
    desktop.click(UiDriver::place_of("16 million cells"));
    driver.click("16 million cells");
    // Coloured by writes, every cell is at the start of the ramp.
    const ImVec2 at = driver.place_of_cell(4096 * 2000 + 2000);
    desktop.keys({"c", "c", "c"});
    CHECK(desktop.comes_to_show(at, dark().along_ramp(0)));
    desktop.keys({"t"});
    CHECK(desktop.comes_to_show({2, 2}, picture::Theme::light().panel));
}

}  // namespace
}  // namespace wb::test
