#include "ui/kit/style.hpp"

#include <array>
#include <cmath>

#include "platform/system.hpp"

namespace wb::ui {
namespace {

constexpr float kEmPixels = 16;
constexpr std::array<float, 3> kHeights = {0.92F, 1.06F, 1.42F};  // in ems, by Size

struct State {
    std::array<ImFont*, 3> fonts{};
    const picture::Theme* theme = nullptr;
    float scale = 1;
} state;

void set_colours(ImGuiStyle& style, const picture::Theme& t) {
    const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set(t.text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
    set(t.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(t.background, {ImGuiCol_WindowBg});
    set(t.panel, {ImGuiCol_PopupBg});
    set(t.hatch, {ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    set(t.border, {ImGuiCol_Separator});
    set(t.control, {ImGuiCol_FrameBg});
    set(t.control_hover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(t.accent, {ImGuiCol_NavCursor});
    set(picture::faded(t.accent, 0.35), {ImGuiCol_TextSelectedBg});
    set(picture::faded(t.background, 0.7), {ImGuiCol_ModalWindowDimBg});
    set(picture::kClear, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow});
}

}  // namespace

void load_fonts() {
    constexpr std::array kFiles = {"fonts/Inter-Regular.ttf", "fonts/Inter-SemiBold.ttf",
                                   "fonts/SourceCodePro-Medium.ttf"};
    for (size_t i = 0; i < kFiles.size(); ++i)
        state.fonts[i] = ImGui::GetIO().Fonts->AddFontFromFileTTF(platform::data_path(kFiles[i]).c_str());
}

void set_style(const picture::Theme& colours, float scale) {
    state.theme = &colours;
    state.scale = scale;
    ImGuiStyle& style = ImGui::GetStyle();
    set_colours(style, colours);
    style.FontSizeBase = kBody.height();
    style.WindowPadding = ems(0.75, 0.6);
    style.FramePadding = ems(0.55, 0.35);
    style.ItemSpacing = ems(0.38, 0.38);
    style.WindowBorderSize = style.ChildBorderSize = style.WindowRounding = 0;
    style.PopupBorderSize = hairline();
    style.FrameRounding = style.PopupRounding = style.ScrollbarRounding = em(0.4);
    style.ScrollbarSize = em(0.65);
    style.HoverDelayShort = 0.4F;
}

const picture::Theme& theme() { return *state.theme; }
float em(double count) { return std::round(static_cast<float>(count) * kEmPixels * state.scale); }
float hairline() { return std::max(1.0F, std::round(state.scale)); }

ImFont* Font::handle() const { return state.fonts[static_cast<size_t>(face)]; }

float Font::height() const { return em(kHeights[static_cast<size_t>(size)]); }

float Font::width(std::string_view text) const {
    return text.empty() ? 0 : handle()->CalcTextSizeA(height(), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

void Font::draw(ImVec2 at, Colour colour, std::string_view text) const {
    if (!text.empty())
        ImGui::GetWindowDrawList()->AddText(handle(), height(), {std::round(at.x), std::round(at.y)}, colour,
                                            text.data(), text.data() + text.size());
}

void Font::draw_centred(ImVec2 centre, Colour colour, std::string_view text) const {
    draw({centre.x - width(text) / 2, centre.y - height() / 2}, colour, text);
}

}  // namespace wb::ui
