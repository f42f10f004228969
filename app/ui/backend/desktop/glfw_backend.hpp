// The real window: GLFW, OpenGL and ImGui's back ends for them.
#pragma once

#include <imgui_internal.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <vector>

#include "ui/backend/backend.hpp"
#include "ui/dialogs/file_dialog.hpp"

struct GLFWwindow;

namespace wb::ui {

class GlfwBackend : public Backend {
public:
    explicit GlfwBackend(bool visible);  // throws InputError
    ~GlfwBackend() override;
    GlfwBackend(const GlfwBackend&) = delete;
    GlfwBackend& operator=(const GlfwBackend&) = delete;

    // Sleeps until there is a reason to draw.
    void begin_frame();
    bool take_close_request();
    void end_frame();
    float density() const;
    static std::string renderer();

    ImTextureID make_texture(std::span<const picture::Colour> texels, uint32_t side) override;
    void drop_texture(ImTextureID texture) override { dropped_.push_back(static_cast<unsigned>(texture)); }
    void set_full_screen(bool full) override;
    FilePicker& file_picker() override { return file_dialog_; }
    void wake() override;

    std::vector<std::filesystem::path> dropped_files;  // for the caller to take

private:
    void wait_for_events();
    void hold_back_modifiers();

    GLFWwindow* window_ = nullptr;
    FileDialog file_dialog_;
    std::vector<unsigned> dropped_;
    std::vector<ImGuiInputEvent> held_back_;
    std::array<int, 4> windowed_{};  // position and size, while full screen
    int frames_owed_ = 1;
    std::atomic<bool> woken_ = false;
};

}  // namespace wb::ui
