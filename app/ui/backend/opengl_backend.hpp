// What the back ends of the desktop and the browser share: drawing with OpenGL, and knowing when a frame is needed.
#pragma once

#include <imgui_internal.h>

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "ui/backend/backend.hpp"

namespace wb::ui {

class OpenGlBackend : public Backend {
public:
    ImTextureID make_texture(std::span<const picture::Colour> texels, uint32_t side) override;
    void drop_texture(ImTextureID texture) override { dropped_.push_back(static_cast<unsigned>(texture)); }

    // For a window that keeps its last picture, a frame need not be drawn.
    enum class Draw : uint8_t { Always, IfChanged, Never };

protected:
    // For how many seconds the window may sleep if nothing happens: 0, a short while, or nothing for no end.
    std::optional<double> time_to_sleep() const;
    // Around ImGui::NewFrame and ImGui::Render, once the platform has passed on its events.
    void begin_drawing();
    void end_drawing(int width, int height, Draw when = Draw::Always);

    std::atomic<bool> woken_ = false;

private:
    void hold_back_events();

    std::vector<unsigned> dropped_;
    std::vector<ImGuiInputEvent> held_back_;
    int frames_owed_ = 1;
    std::string drawn_;  // all that decided the look of the last frame
};

}  // namespace wb::ui
