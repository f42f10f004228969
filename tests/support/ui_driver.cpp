#include "support/ui_driver.hpp"

#include "ui/kit/controls.hpp"

namespace wb::test {

UiDriver::UiDriver(ImVec2 size, const std::filesystem::path& home) {
    const std::filesystem::path folder = (home.empty() ? own_home_.path() : home) / "warpbook";
    ImGui::CreateContext();
    ImGui::GetIO().DisplaySize = size;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    application = std::make_unique<ui::Application>(backend, storage::Folders{folder, folder});
    settle();
}

UiDriver::~UiDriver() {
    application.reset();
    ImGui::DestroyContext();
}

void UiDriver::frame() {
    application->frame();
    // ImGui carries on after being misused, but a test must not.
    if (ImGui::GetCurrentContext()->ErrorCountCurrentFrame != 0) throw std::logic_error("ImGui reports an error");
}

void UiDriver::settle() {
    constexpr int kQuietFrames = 4;
    for (int quiet = 0; quiet < kQuietFrames;) {
        frame();
        const bool waiting = !application->settled();
        quiet = waiting || !ImGui::GetCurrentContext()->InputEventsQueue.empty() ? 0 : quiet + 1;
        if (waiting) std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
}

bool UiDriver::sees(const std::string& control) { return ui::control_boxes().contains(control); }

ImVec2 UiDriver::place_of(const std::string& control) {
    if (!sees(control)) throw std::logic_error("there is no control called " + control);
    return ui::control_boxes().at(control).GetCenter();
}

ImVec2 UiDriver::place_of_cell(int64_t cell) const {
    return explore().grid_pane.memory.box_of(cell).value_or(ImRect()).GetCenter();
}
ImVec2 UiDriver::place_of_thread(int64_t thread) const {
    return explore().grid_pane.threads.box_of(thread).value_or(ImRect()).GetCenter();
}

void UiDriver::point(ImVec2 at) {
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
    settle();
}

void UiDriver::click(ImVec2 at) { drag(at, {}); }

void UiDriver::drag(ImVec2 from, ImVec2 by) {
    constexpr int kMoves = 4;
    ImGuiIO& io = ImGui::GetIO();
    point(from);
    io.MouseClickedTime[ImGuiMouseButton_Left] = -1;  // never a double click
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    frame();
    for (int move = 1; move <= kMoves; ++move) {
        const ImVec2 at = from + by * (static_cast<float>(move) / kMoves);
        io.AddMousePosEvent(at.x, at.y);
        frame();
    }
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    settle();
}

void UiDriver::scroll(float notches) {
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
    settle();
}

void UiDriver::hold(ImGuiKeyChord chord, bool down) {
    for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super})
        if ((chord & modifier) != 0) ImGui::GetIO().AddKeyEvent(modifier, down);
    ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), down);
}

void UiDriver::press(ImGuiKeyChord chord) {
    for (const bool down : {true, false}) {
        hold(chord, down);
        frame();
    }
    settle();
}

void UiDriver::type(const std::string& text) {
    for (const char c : text) {
        if (c == '\n') {
            press(ImGuiKey_Enter);
            continue;
        }
        ImGui::GetIO().AddInputCharacter(static_cast<unsigned char>(c));
        frame();
    }
    settle();
}

void UiDriver::write(const std::string& code) {
    click("Code");
    press(ImGuiMod_Ctrl | ImGuiKey_A);
    type(code);
}

void UiDriver::choose_file(const std::filesystem::path& file) {
    press(ImGuiMod_Ctrl | ImGuiKey_A);
    type(file.string() + "\n");
}

ImTextureID HeadlessBackend::make_texture(std::span<const picture::Colour> texels, uint32_t /*side*/) {
    textures[++last_texture].assign(texels.begin(), texels.end());
    return last_texture;
}

}  // namespace wb::test
