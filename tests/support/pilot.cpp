#include "support/pilot.hpp"

#include "ui/kit/controls.hpp"

namespace wb::test {

Pilot::Pilot(ImVec2 size, const std::filesystem::path& home) {
    const std::filesystem::path folder = (home.empty() ? own_home_.path() : home) / "warpbook";
    ImGui::CreateContext();
    ImGui::GetIO().DisplaySize = size;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    interface = std::make_unique<ui::Interface>(shell, course::Folders{folder, folder});
    settle();
}

Pilot::~Pilot() {
    interface.reset();
    ImGui::DestroyContext();
}

void Pilot::frame() {
    interface->frame();
    // ImGui carries on after being misused, but a test must not.
    if (ImGui::GetCurrentContext()->ErrorCountCurrentFrame != 0) throw std::logic_error("ImGui reports an error");
}

void Pilot::settle() {
    constexpr int kQuietFrames = 4;
    for (int quiet = 0; quiet < kQuietFrames;) {
        frame();
        const bool waiting = !interface->settled();
        quiet = waiting || !ImGui::GetCurrentContext()->InputEventsQueue.empty() ? 0 : quiet + 1;
        if (waiting) std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
}

bool Pilot::sees(const std::string& control) { return ui::landmarks().contains(control); }

ImVec2 Pilot::place_of(const std::string& control) {
    if (!sees(control)) throw std::logic_error("there is no control called " + control);
    return ui::landmarks().at(control).GetCenter();
}

ImVec2 Pilot::place_of_cell(int64_t cell) const {
    return explore().stage.memory.box_of(cell).value_or(ImRect()).GetCenter();
}
ImVec2 Pilot::place_of_thread(int64_t thread) const {
    return explore().stage.threads.box_of(thread).value_or(ImRect()).GetCenter();
}

void Pilot::point(ImVec2 at) {
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
    settle();
}

void Pilot::click(ImVec2 at) { drag(at, {}); }

void Pilot::drag(ImVec2 from, ImVec2 by) {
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

void Pilot::scroll(float notches) {
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
    settle();
}

void Pilot::hold(ImGuiKeyChord chord, bool down) {
    for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift})
        if ((chord & modifier) != 0) ImGui::GetIO().AddKeyEvent(modifier, down);
    ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), down);
}

void Pilot::press(ImGuiKeyChord chord) {
    for (const bool down : {true, false}) {
        hold(chord, down);
        frame();
    }
    settle();
}

void Pilot::type(const std::string& text) {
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

void Pilot::write(const std::string& code) {
    click("Code");
    press(ImGuiMod_Ctrl | ImGuiKey_A);
    type(code);
}

ImTextureID Windowless::make_texture(std::span<const picture::Colour> texels, uint32_t /*side*/) {
    textures[++last_texture].assign(texels.begin(), texels.end());
    return last_texture;
}

}  // namespace wb::test
