#include "ui/backend/opengl_backend.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <utility>

#include "this_platform/opengl.hpp"

namespace wb::ui {
namespace {

// ImGui lays a popup out in one frame and shows it in the next, and a pane that fits its contents follows them
// likewise.
constexpr int kFramesToSettle = 4;

bool is_changing(const ImGuiContext& context) {
    const bool key_held = std::ranges::any_of(context.IO.KeysData, &ImGuiKeyData::Down);
    const bool fading = context.DimBgRatio > 0 && context.DimBgRatio < 1;
    return key_held || fading || !context.InputEventsQueue.empty();
}

using Events = ImVector<ImGuiInputEvent>;

// ImGui would take a key's press and the release of Ctrl in one go, and so lose the chord.
ImGuiInputEvent* modifier_after_key(Events& queue) {
    const auto is_modifier = [](const ImGuiInputEvent& e) {
        return e.Type == ImGuiInputEventType_Key && ((e.Key.Key & ImGuiMod_Mask_) != 0 || ImGui::IsLRModKey(e.Key.Key));
    };
    const auto is_press = [&](const ImGuiInputEvent& e) {
        return e.Type == ImGuiInputEventType_Key && e.Key.Down && !is_modifier(e);
    };
    return std::find_if(std::ranges::find_if(queue, is_press), queue.end(), is_modifier);
}

// A control that others may overlap, such as the picture, takes a click only if it was under the pointer a frame
// before.
ImGuiInputEvent* click_after_move(Events& queue) {
    return std::find_if(
        std::ranges::find(queue, ImGuiInputEventType_MousePos, &ImGuiInputEvent::Type), queue.end(),
        [](const ImGuiInputEvent& e) { return e.Type == ImGuiInputEventType_MouseButton && e.MouseButton.Down; });
}

std::string look_of(const ImDrawData& data, const ImVec4& background) {
    std::string look;
    const auto add = [&](const void* bytes, size_t size) { look.append(static_cast<const char*>(bytes), size); };
    add(&data.DisplaySize, sizeof data.DisplaySize);
    add(&background, sizeof background);
    for (const ImDrawList* list : data.CmdLists) {
        add(list->CmdBuffer.Data, list->CmdBuffer.size_in_bytes());
        add(list->IdxBuffer.Data, list->IdxBuffer.size_in_bytes());
        add(list->VtxBuffer.Data, list->VtxBuffer.size_in_bytes());
    }
    return look;
}

}  // namespace

std::optional<double> OpenGlBackend::time_to_sleep() const {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    if (frames_owed_ > 0 || is_changing(context)) return 0;
    // A tooltip comes up after a delay, when no event does.
    const bool tooltip_due =
        context.HoverItemDelayId != 0 && context.HoverItemDelayTimer < 2 * context.Style.HoverDelayShort;
    return tooltip_due ? std::optional(context.Style.HoverDelayShort / 2) : std::nullopt;
}

// After a slow frame many events are waiting, and some of them must not share the next frame.
void OpenGlBackend::hold_back_events() {
    Events& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    ImGuiInputEvent* later = std::min(modifier_after_key(queue), click_after_move(queue));
    held_back_.assign(later, queue.end());
    queue.resize(static_cast<int>(later - queue.begin()));
}

void OpenGlBackend::begin_drawing() {
    // Whatever ended a sleep is news too.
    const bool news = woken_.exchange(false) || frames_owed_ == 0 || is_changing(*ImGui::GetCurrentContext());
    frames_owed_ = (news ? kFramesToSettle : frames_owed_) - 1;
    ImGui_ImplOpenGL3_NewFrame();
    hold_back_events();
}

void OpenGlBackend::end_drawing(int width, int height, Draw when) {
    for (const ImGuiInputEvent& event : held_back_) ImGui::GetCurrentContext()->InputEventsQueue.push_back(event);
    const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    if (when == Draw::Never) return;
    if (when == Draw::IfChanged) {
        const ImDrawData& data = *ImGui::GetDrawData();
        const bool same_glyphs = std::ranges::all_of(
            *data.Textures, [](const ImTextureData* texture) { return texture->Status == ImTextureStatus_OK; });
        const std::string before = std::exchange(drawn_, look_of(data, background));
        if (before == drawn_ && same_glyphs) return;
    }
    glViewport(0, 0, width, height);
    // Where OpenGL is done in software, clearing is far quicker than drawing a background.
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glDeleteTextures(static_cast<GLsizei>(dropped_.size()), dropped_.data());
    dropped_.clear();
}

ImTextureID OpenGlBackend::make_texture(std::span<const picture::Colour> texels, uint32_t side) {
    drawn_.clear();  // since the texture may get the number of one that is gone
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, static_cast<GLsizei>(side), static_cast<GLsizei>(side), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels.data());
    return texture;
}

}  // namespace wb::ui
