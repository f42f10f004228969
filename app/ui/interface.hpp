// The whole interface. It needs an ImGui context, and knows nothing of GLFW or OpenGL.
#pragma once

#include "ui/drafts.hpp"
#include "ui/errors/errors.hpp"
#include "ui/explore/explore.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/program/my_program.hpp"
#include "ui/share_menu.hpp"

namespace wb::ui {

class Interface {
public:
    explicit Interface(Shell& shell, course::Folders folders = {});

    // From ImGui::NewFrame to ImGui::Render. `density` is the screen's: 2 at 200%.
    void frame(float density = 1);
    // A file that cannot be opened gets a message, and changes nothing.
    void open(const std::filesystem::path& file);
    bool presenting() const { return presenting_; }
    bool settled() const {
        return book.settled() && !errors.busy() && lessons.settled() && !share_.busy() && my_program.settled();
    }
    void ask_to_close();  // which it does at once, unless work would be lost
    bool closed() const { return closed_; }
    Explore* on_screen();  // null where the tab shows no launch

    course::Home home;
    workbook::Workbook book;
    Explore explore;
    Lessons lessons;
    Errors errors;
    MyProgram my_program;

private:
    enum class Tab : uint8_t { Explore, Lessons, Errors, Program };
    static constexpr Tab kLastTab = Tab::Program;

    // interface.cpp
    float scale(float density) const;
    void present(bool wanted);
    void follow_language();

    void follow_requests();
    void draw_tab(const ImRect& box);
    void draw_dialogs();
    // keys.cpp
    void take_keys();
    void take_window_keys();
    void step(int by);
    // bars.cpp
    void draw_top_bar(const ImRect& box);
    void draw_present_bar(const ImRect& box);
    void draw_window_controls(const ImRect& box);
    void draw_view_menu(bool opened);
    float draw_notice(const ImRect& box);  // returns its height
    void scale_text(int steps);            // 0 for the usual size

    Shell& shell_;
    ShareMenu share_;
    Tab tab_ = Tab::Explore;
    bool presenting_ = false, showing_keys_ = false, sharing_ = false;
    bool asking_to_close_ = false, closed_ = false;
    std::optional<std::string> language_;  // the setting that is in force
    std::optional<ShareMenu::Done> notice_;
    float notice_height_ = 0;
    Drafts drafts_{home};
};

}  // namespace wb::ui
