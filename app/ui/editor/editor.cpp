#include "ui/editor/editor.hpp"

#include <cmath>

#include "text/encoding.hpp"
#include "text/text.hpp"
#include "ui/editor/syntax.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {
namespace {

ImVec2 text_padding() { return ems(0.3, 0.45); }
float least_font_height() { return std::round(kCode.height() * 0.7F); }

float digits_of(size_t lines) { return static_cast<float>(std::to_string(std::max<size_t>(lines, 10)).size()); }
float beside_numbers(bool has_breakpoints) { return em(has_breakpoints ? 1.2 : 0.6); }

}  // namespace

std::optional<std::string> clipboard_text() {
    const char* bytes = ImGui::GetClipboardText();
    if (bytes == nullptr) return std::nullopt;
    std::string text = as_utf8(bytes);
    std::erase(text, '\r');
    return text;
}

float Editor::height_for(size_t lines) {
    return static_cast<float>(lines + 1) * kCode.height() + 2 * text_padding().y + ImGui::GetStyle().ScrollbarSize;
}

float Editor::width_for(size_t columns, size_t lines) {
    return std::ceil((digits_of(lines) + static_cast<float>(columns + 1)) * kCode.width("m")) + beside_numbers(true) +
           2 * text_padding().x + ImGui::GetStyle().ScrollbarSize;
}

bool Editor::takes(uint64_t bytes) {
    refused_ = bytes > max_bytes_;
    return !refused_;
}

void Editor::index() {
    const std::string& text = document_.text;
    layout_.set_text(text);
    find_bar_.search(text);
    if (kind_ == Kind::Plain) return;
    code_ = code_only(text);
    const size_t undecoded = find_undecoded(text);
    undecoded_line_ = undecoded == std::string::npos ? 0 : layout_.rows()[layout_.row_of(undecoded)].line;
}

// After Undo, a repair or another file, the cursor goes to what has changed.
void Editor::take_text(const std::string& text) {
    const TextSpan changed = changed_span(document_.text, text);
    document_.text = text;
    document_.move_to(has_keys_ ? changed.end : changed.begin);
    follows_cursor_ = has_keys_;
    refused_ = false;
    completions_.close();
    index();
}

// The editor has the keys from a click until Escape, or until ImGui's focus goes to another pane or a dialog.
void Editor::keep_or_lose_keys() {
    const ImGuiWindow* focused = ImGui::GetCurrentContext()->NavWindow;
    const bool stayed = std::exchange(drawn_in_frame_, ImGui::GetFrameCount()) + 1 >= ImGui::GetFrameCount();
    const bool same_mode = std::exchange(was_fitted_, fit_to_box) == fit_to_box;
    const bool has_focus = stayed && same_mode && (menu_open_ || (focused != nullptr && focused->ID == window_));
    takes_keys_ |= has_focus && !has_keys_ && !menu_open_ && pressed(ImGuiKey_Tab);
    has_keys_ = has_keys_ && has_focus;
    if (!stayed || !same_mode) find_bar_.close();
}

void Editor::draw_bars(const std::string& name) {
    // Whatever pane it is in, so that its field keeps the keys when the layout makes room for writing.
    ImGui::PushOverrideID(ImHashStr((name + " bar").c_str()));
    const FindBar::Permit permit = [this](uint64_t bytes) { return bytes <= document_.text.size() || takes(bytes); };
    const FindBar::Outcome outcome = find_bar_.draw(document_, layout_.lines(), read_only ? nullptr : permit);
    ImGui::PopID();
    if (outcome.edited) change_ = Change::Command;
    follows_cursor_ |= outcome.moved;
    takes_keys_ |= outcome.returns_keys;

    remark_.clear();
    if (refused_)
        remark_ = tr("That would make the text longer than the limit of {} MB, so it was left out.", max_bytes_ >> 20);
    else if (must_paste_by_key_)
        remark_ =
            with_key_names(tr("Press Ctrl+V to paste. A browser does not let a page read the clipboard by itself."));
    else if (undecoded_line_ != 0)
        remark_ = tr(
            "Line {} is not UTF-8, so its letters show as ?. They are kept as they are. To read them, save the file as "
            "UTF-8 in the program that made it.",
            undecoded_line_);
    if (!remark_.empty()) verbatim(remark_, kSmall, refused_ ? theme().problem : theme().block);
}

void Editor::report_change(const std::string& before, Edit& request) {
    const Change change = std::exchange(change_, Change::None);
    if (change == Change::None) return;
    if (document_.text.size() > before.size() && !takes(document_.text.size())) {
        document_.move_to(changed_span(document_.text, before).begin);
        document_.text = before;
    }
    const uint32_t lines = layout_.lines();
    index();
    follows_cursor_ = true;
    if (document_.text == before) return;
    refused_ = must_paste_by_key_ = false;
    const bool paused = ImGui::GetTime() - std::exchange(typed_at_, ImGui::GetTime()) > 1;
    if (paused || lines != layout_.lines() || gesture_ == 0) gesture_ = static_cast<uint64_t>(ImGui::GetFrameCount());
    if (change == Change::Command) gesture_ = 0;
    request.text = document_.text;
    request.gesture = gesture_;
}

void Editor::lay_out(ImVec2 size, bool has_breakpoints) {
    const float digits = kind_ == Kind::Code ? digits_of(layout_.lines()) : 0,
                beside = kind_ == Kind::Code ? beside_numbers(has_breakpoints) : em(0.2);
    const ImVec2 room = size - text_padding() * 2 - ImVec2(beside + ImGui::GetStyle().ScrollbarSize, 0);
    layout_.font_height = kCode.height();
    if (fit_to_box) {
        const float wide = (digits + static_cast<float>(layout_.columns() + 1)) * layout_.column_width();
        const float height = std::min(kCode.height() * room.x / wide, room.y / static_cast<float>(layout_.lines()));
        layout_.font_height = std::clamp(std::floor(height), least_font_height(), kCode.height());
    }
    const float column = layout_.column_width();
    gutter_ = digits * column + beside;
    constexpr float kLeastColumns = 8;
    layout_.wrap_at(fit_to_box ? static_cast<size_t>(std::max(room.x / column - digits - 0.5F, kLeastColumns)) : 0);
    const float width = gutter_ + static_cast<float>(layout_.columns() + 1) * column + 2 * text_padding().x;
    ImGui::SetNextWindowContentSize(
        {fit_to_box ? 1 : width, layout_.top_of(layout_.rows().size()) + 2 * text_padding().y});
}

void Editor::scroll_to(size_t offset, float spare_rows) {
    const ImVec2 at = place_of(offset);
    const float height = layout_.font_height;
    const float spare = std::min(text_padding().y + spare_rows * height, (view_.GetHeight() - height) / 2);
    const auto beyond = [](float from, float to, float least, float most) {
        return from < least ? from - least : std::max(to - most, 0.0F);
    };
    ImGui::SetScrollX(ImGui::GetScrollX() + beyond(at.x - em(2), at.x + em(1), view_.Min.x + gutter_, view_.Max.x));
    ImGui::SetScrollY(ImGui::GetScrollY() + beyond(at.y - spare, at.y + height + spare, view_.Min.y, view_.Max.y));
}

Editor::Edit Editor::draw(const std::string& name, const std::string& text, ImVec2 size, const Marks& marks,
                          std::string_view hint, const EditorExtras& extras) {
    Edit request;
    keep_or_lose_keys();
    if (text != document_.text) take_text(text);
    handle_keys(request);
    report_change(text, request);
    const float top = ImGui::GetCursorPosY();
    draw_bars(name);
    report_change(text, request);
    // A small editor grows, rather than leave no room for the text beneath its bars.
    size.y = std::max(size.y - (ImGui::GetCursorPosY() - top), std::min(size.y, height_for(2)));
    size = ImMax(size, ImVec2(1, 1));
    has_keys_ = (has_keys_ && !find_bar_.has_keys()) || std::exchange(takes_keys_, false);

    lay_out(size, extras.breakpoints.has_value());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme().well);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, em(0.4));
    ImGui::BeginChild(name.c_str(), size, ImGuiChildFlags_None, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGuiWindow* window = ImGui::GetCurrentWindow();
    window_ = window->ID;
    if (has_keys_ && !menu_open_) ImGui::FocusWindow(window);
    view_ = control_boxes()[name] = window->InnerRect;
    origin_ = ImGui::GetCursorScreenPos() + text_padding() + ImVec2(gutter_, 0);

    handle_pointer(marks, extras, request);
    if (std::exchange(follows_cursor_, false)) scroll_to(document_.cursor, ImGui::IsAnyMouseDown() ? 0 : 1);
    if (const uint32_t line = std::exchange(line_to_reveal_, 0); line - 1 < layout_.lines())
        scroll_to(layout_.rows()[layout_.first_row_of(line)].span.begin, 2);
    paint(marks, hint, extras);
    draw_menu(extras);
    ImGui::EndChild();
    if (has_keys_)
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin() - ImVec2(1, 1),
                                            ImGui::GetItemRectMax() + ImVec2(1, 1), theme().accent, em(0.4),
                                            ImDrawFlags_None, hairline());

    if (const std::optional<Offer> offer = std::exchange(wants_completions_, std::nullopt))
        completions_.offer(completions_at(code_, document_.cursor, dialect(), *offer), *offer);
    if (!has_keys_) completions_.close();
    if (const ImVec2 word = place_of(completions_.is_open() ? completions_.word().begin : 0);
        completions_.is_open() && view_.Contains(word + ImVec2(0, layout_.font_height / 2)))
        completions_.draw({word, word + ImVec2(0, layout_.font_height + hairline())});
    return request;
}

}  // namespace wb::ui
