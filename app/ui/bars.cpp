// The bars along the top and the bottom of the window.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "ui/engine_badge.hpp"
#include "ui/interface.hpp"
#include "ui/kit/layout.hpp"
#include "workbook/languages.hpp"

namespace wb::ui {

void Interface::scale_text(int steps) {
    using course::Settings;
    constexpr int64_t kStep = 10;
    const int64_t percent = steps == 0 ? Settings().text_percent
                                       : std::clamp(home.settings.now().text_percent + steps * kStep,
                                                    Settings::kLeastText, Settings::kMostText);
    home.settings.change([percent](Settings& s) { s.text_percent = percent; });
}

void Interface::draw_view_menu(bool opened) {
    if (!begin_popup("view", opened, em(21))) return;
    const course::Settings settings = home.settings.now();
    heading(tr("LANGUAGE"));
    for (const std::string& code : workbook::language_codes()) {
        if (code != Language().code) ImGui::SameLine();
        if (pill(workbook::language(code).name, code == spoken().code, "F2"))
            home.settings.change([code](course::Settings& s) { s.language = code; });
    }
    if (!settings.language.empty() && link(tr("Follow the system")))
        home.settings.change([](course::Settings& s) { s.language.clear(); });
    note(tr("Spanish and Russian are model-translated. Code and compilers' messages stay as they are."));
    heading(tr("COLOURS"));
    for (const bool light : {false, true}) {
        if (light) ImGui::SameLine();
        if (pill(light ? tr("Light") : tr("Dark"), light == settings.light, "T"))
            home.settings.change([light](course::Settings& s) { s.light = light; });
    }
    heading(tr("SIZE OF TEXT"));
    if (icon_button(Icon::Minus, tr("Smaller text"), settings.text_percent > course::Settings::kLeastText, "Ctrl+−"))
        scale_text(-1);
    if (next_pill(fmt::format("{}%", settings.text_percent), false, tr("Back to the usual size (Ctrl+0)")))
        scale_text(0);
    ImGui::SameLine();
    if (icon_button(Icon::Plus, tr("Larger text"), settings.text_percent < course::Settings::kMostText, "Ctrl++"))
        scale_text(1);
    ImGui::EndPopup();
}

// From the right, for as long as there is room after the last control.
void Interface::draw_window_controls(const ImRect& box) {
    Explore* shown = on_screen();
    const float least = ImGui::GetItemRectMax().x;
    float right = box.Max.x - em(1);
    const auto place = [&](float width) {
        if (right - width < least) return false;
        ImGui::SetCursorScreenPos({right - width, std::round(box.GetCenter().y - pill_height() / 2)});
        right -= width + ImGui::GetStyle().ItemSpacing.x;
        return true;
    };
    const auto control = [&](const std::string& label, const std::string& about, bool on = false) {
        return place(pill_width(label)) && pill(label, on, about);
    };
    if (presenting_ ? control(tr("Leave"), tr("Stop presenting (Esc)"))
                    : control(tr("Present"), tr("Full screen, with only the launch and the picture (P)")))
        present(!presenting_);
    if (control(tr("Keys"), tr("List the keys (F1)"))) showing_keys_ = true;
    if (!presenting_) draw_view_menu(control(tr("Settings"), tr("Language, colours and size of text")));
    if (shown == nullptr) return;
    Bench& bench = shown->bench;
    if (presenting_ && control(tr("Code"), tr("Show the code beside the picture (W)"), shown->projects_code))
        shown->projects_code ^= true;
    if (presenting_ && control(tr("Hide"), tr("Hide or show the result (H)"), bench.viewer.hidden))
        bench.hide(!bench.viewer.hidden);
    if (LessonView* lesson = presenting_ && tab_ == Tab::Lessons ? lessons.view() : nullptr;
        lesson != nullptr && lesson->task().can_start_again() &&
        control(tr("Start again"), tr("Go back to the lesson's own code. Yours is kept.")))
        lesson->task().start_again();
    const bool can_share = !presenting_ && tab_ != Tab::Program;  // a program's launch cannot leave its memory behind
    const bool clicked =
        can_share && control(tr("Share"), tr("Save a workbook, or export a picture, a web page or a program (E)"));
    share_.draw(bench, explore.bench.files, std::exchange(sharing_, false) || clicked);
    if (place(engine_badge_width(bench))) draw_engine_badge(bench);
}

void Interface::draw_top_bar(const ImRect& box) {
    const Pane pane("top bar", box, theme().panel, Pane::Scroll::No, {});
    ImGui::GetWindowDrawList()->AddRectFilled({box.Min.x, box.Max.y - hairline()}, box.Max, theme().border);
    const std::string_view name = box.GetWidth() < em(66) ? "" : "Warpbook";
    kTitle.draw({box.Min.x + em(1), box.GetCenter().y - kTitle.height() / 2}, theme().text, name);
    ImGui::Dummy({name.empty() ? 0 : kTitle.width(name) + em(1.6), 0});
    const std::array labels = {tr("Explore"), tr("Lessons"), tr("Errors"), tr("My program")};
    for (size_t i = 0; i < labels.size(); ++i) {
        ImGui::SameLine();
        if (tab(labels[i], tab_ == static_cast<Tab>(i), box.GetHeight())) tab_ = static_cast<Tab>(i);
    }
    draw_window_controls(box);
}

void Interface::draw_present_bar(const ImRect& box) {
    const Pane pane("present bar", box, theme().background, Pane::Scroll::No, {});
    const Bench& bench = on_screen()->bench;
    const workbook::Slide* slide = bench.slide();
    std::string title = bench.book.title();
    if (!bench.list.empty() &&
        (bench.in_lesson || bench.list[bench.at].setup.source.name == bench.book.setup().source.name))
        title = fmt::format("{}/{} · {}", bench.at + 1, bench.list.size(), bench.list[bench.at].label);
    else if (slide != nullptr && bench.book.example() != nullptr && slide != &bench.book.example()->start)
        title += fmt::format(" · {}", translated(slide->label));
    title = shortened(title, kBold, box.GetWidth() * 0.42F);
    kBold.draw({box.Min.x + em(1.2), box.GetCenter().y - kBold.height() / 2}, theme().muted, title);
    ImGui::Dummy({kBold.width(title) + em(1.6), 0});
    draw_window_controls(box);
}

float Interface::draw_notice(const ImRect& box) {
    if (!notice_) return 0;
    const float height = std::max(notice_height_, em(2.4));
    const Pane pane("notice", {{box.Min.x, box.Max.y - height}, box.Max},
                    notice_->failed ? theme().problem_fill : theme().good_fill, Pane::Scroll::No, ems(1, 0.4));
    const bool dismissed = pill(tr("OK"), true);
    ImGui::SameLine(0, em(0.8));
    ImGui::SetCursorPosY(em(0.7));
    verbatim(notice_->text, kSmall);
    notice_height_ = ImGui::GetCursorPosY() + em(0.2);
    if (dismissed) notice_.reset();
    return height;
}

}  // namespace wb::ui
