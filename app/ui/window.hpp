// The real window: GLFW, OpenGL and ImGui's back ends for them.
#pragma once

#include <imgui_internal.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <vector>

#include "ui/shell.hpp"

struct GLFWwindow;

namespace wb::ui {

class Window : public Shell {
public:
    explicit Window(bool visible);  // throws InputError
    ~Window() override;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Sleeps until there is a reason to draw.
    void begin_frame();
    bool take_close_request();
    void end_frame();
    float density() const;
    static std::string renderer();

    ImTextureID make_texture(std::span<const picture::Colour> texels, uint32_t side) override;
    void drop_texture(ImTextureID texture) override { dropped_.push_back(static_cast<unsigned>(texture)); }
    void set_full_screen(bool full) override;
    void wake() override;

    std::vector<std::filesystem::path> dropped_files;  // for the caller to take

private:
    void wait_for_events();
    void hold_back_modifiers();

    GLFWwindow* window_ = nullptr;
    std::vector<unsigned> dropped_;
    std::vector<ImGuiInputEvent> held_back_;
    std::array<int, 4> windowed_{};  // position and size, while full screen
    int frames_owed_ = 1;
    std::atomic<bool> woken_ = false;
};

}  // namespace wb::ui
