// The keys that belong to the window as a whole. dialogs/shortcuts_dialog.cpp lists them all.
#include <algorithm>

#include "translations/languages.hpp"
#include "ui/frame/application.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {

// Presenting goes through a lesson's slides and on to the next lesson. Otherwise a lesson is one step.
// A clicker has only these two keys, so it goes through an open timeline before it leaves the slide.
void Application::step(int by) {
    if (presenting_ && on_screen()->state.debugger.step(by)) return;
    LessonView* lesson = tab_ == Tab::Lessons ? lessons.view() : nullptr;
    const bool stepped = (presenting_ || lesson == nullptr) && on_screen()->step(by);
    if (!stepped && lesson != nullptr) lesson->turn(by);
}

// These work while text is being typed too.
void Application::handle_window_keys() {
    if (pressed(ImGuiKey_F1)) showing_keys_ = true;
    if (pressed(ImGuiKey_F5)) present(!presenting_);

    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Equal) || pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Equal) ||
        pressed(ImGuiMod_Ctrl | ImGuiKey_KeypadAdd))
        scale_text(1);
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Minus) || pressed(ImGuiMod_Ctrl | ImGuiKey_KeypadSubtract)) scale_text(-1);
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_0)) scale_text(0);
    for (int i = 0; i <= static_cast<int>(kLastTab); ++i)
        if (pressed(ImGuiMod_Ctrl | (ImGuiKey_1 + i))) tab_ = static_cast<Tab>(i);
    Explore* shown = on_screen();
    if (shown == nullptr || (tab_ != Tab::Explore && !shown->state.take_code)) return;
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_O)) shown->state.ask_to_open();
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_S) || pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S))
        shown->state.save(ImGui::GetIO().KeyShift);
}

void Application::handle_keys() {
    if (ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) return;
    handle_window_keys();
    if (tab_ == Tab::Program) my_program->handle_keys();
    LessonView* lesson = tab_ == Tab::Lessons ? lessons.view() : nullptr;
    if (lesson != nullptr && pressed(ImGuiKey_F3)) lesson->show_hint();
    if (ImGui::GetIO().WantTextInput) return;
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_V))
        if (const std::string pasted = clipboard_text().value_or(""); workbook::is_link(pasted)) return open(pasted);
    if (pressed(ImGuiKey_F2)) {
        const std::vector<std::string> codes = translations::language_codes();
        const auto next = static_cast<size_t>(std::ranges::find(codes, current_language().code) - codes.begin() + 1);
        user_data.settings.change([code = codes[next % codes.size()]](storage::Settings& s) { s.language = code; });
    }
    if (pressed(ImGuiKey_T))
        user_data.settings.change(
            [light = !user_data.settings.current().light](storage::Settings& s) { s.light = light; });
    Explore* shown = on_screen();
    if (pressed(ImGuiKey_P) ||
        (presenting_ && pressed(ImGuiKey_Escape) && shown != nullptr && shown->state.detail == DetailView::None))
        return present(!presenting_);
    if (shown == nullptr) return;

    if (lesson != nullptr) lesson->task().handle_keys();
    if (RunView* run = lesson != nullptr && !presenting_ ? lesson->shown_run() : nullptr)
        run->launch().grid_pane.handle_picture_keys(run->launch().state);
    else
        shown->handle_keys(presenting_);
    if (tab_ == Tab::Program) return;
    sharing_ = pressed(ImGuiKey_E);
    if (pressed(ImGuiKey_J) && lesson == nullptr) shown->state.add_to_list();
    if (pressed(ImGuiKey_PageDown) || pressed(ImGuiKey_N) || (presenting_ && pressed(ImGuiKey_RightArrow))) step(1);
    if (pressed(ImGuiKey_PageUp) || pressed(ImGuiMod_Shift | ImGuiKey_N) ||
        (presenting_ && pressed(ImGuiKey_LeftArrow)))
        step(-1);
}

}  // namespace wb::ui
