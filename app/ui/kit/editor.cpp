#include "ui/kit/editor.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "text/text.hpp"
#include "ui/kit/indent.hpp"

namespace wb::ui {
namespace {

ImVec2 padding() { return ems(0.3, 0.45); }
float line_top(size_t index) { return static_cast<float>(index) * kCode.height(); }
// Even while the field owns the key.
bool struck(ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord, ImGuiInputFlags_Repeat, ImGuiKeyOwner_Any); }

// Changes only what differs, and leaves the cursor there.
void replace_text(ImGuiInputTextCallbackData& data, std::string_view with) {
    std::string_view old(data.Buf, static_cast<size_t>(data.BufTextLen));
    const auto same = static_cast<size_t>(std::ranges::mismatch(old, with).in1 - old.begin());
    old.remove_prefix(same);
    with.remove_prefix(same);
    const auto tail =
        static_cast<size_t>(std::mismatch(old.rbegin(), old.rend(), with.rbegin(), with.rend()).first - old.rbegin());
    data.DeleteChars(static_cast<int>(same), static_cast<int>(old.size() - tail));
    data.InsertChars(static_cast<int>(same), with.begin(), with.end() - tail);
    data.CursorPos = data.SelectionStart = data.SelectionEnd = static_cast<int>(same + with.size() - tail);
}

}  // namespace

float Editor::height_for(size_t lines) {
    return line_top(lines + 1) + 2 * padding().y + ImGui::GetStyle().ScrollbarSize;
}

void Editor::index() {
    lines_.clear();
    columns_ = 0;
    Highlighter state;
    for (const std::string_view line : split(text_, '\n')) {
        lines_.push_back({static_cast<size_t>(line.data() - text_.data()), line.size(), state});
        columns_ = std::max(columns_, line.size() + 3 * static_cast<size_t>(std::ranges::count(line, '\t')));
        if (kind_ == Kind::Code && line.find('*') != std::string_view::npos) state.runs(line);
    }
}

void Editor::on_callback(ImGuiInputTextCallbackData& data) {
    if (replacement_ != nullptr) return replace_text(data, *std::exchange(replacement_, nullptr));
    if (kind_ == Kind::Plain) return;
    if (struck(ImGuiKey_Tab) || struck(ImGuiMod_Shift | ImGuiKey_Tab))
        return shift_lines(data, ImGui::GetIO().KeyShift);
    if (data.EventFlag != ImGuiInputTextFlags_CallbackEdit || data.CursorPos == 0) return;
    const char typed = data.Buf[data.CursorPos - 1];
    if (typed == '\n' && (struck(ImGuiKey_Enter) || struck(ImGuiKey_KeypadEnter))) indent_new_line(data);
    if (typed == '}' && static_cast<size_t>(data.BufTextLen) == text_.size() + 1) outdent_closing_brace(data);
}

std::pair<size_t, size_t> Editor::visible_lines(float top) const {
    const ImRect& view = ImGui::GetCurrentWindow()->ClipRect;
    const auto line_at = [&](float y) {
        return std::min(static_cast<size_t>(std::max((y - top) / kCode.height(), 0.0F)), lines_.size());
    };
    return {line_at(view.Min.y), line_at(view.Max.y + kCode.height())};
}

void Editor::paint(ImVec2 origin, const Marks& marks) const {
    constexpr size_t kMaxColumns = 2000;
    const ImRect& view = ImGui::GetCurrentWindow()->ClipRect;
    const auto [first, last] = visible_lines(origin.y);
    for (size_t i = first; i < last; ++i) {
        const ImVec2 at = origin + ImVec2(0, line_top(i));
        const std::string_view text =
            std::string_view(text_).substr(lines_[i].begin, std::min(lines_[i].length, kMaxColumns));
        if (const auto mark = marks.find(static_cast<uint32_t>(i + 1)); mark != marks.end())
            ImGui::GetWindowDrawList()->AddRectFilled({view.Min.x, at.y}, {view.Max.x, at.y + kCode.height()},
                                                      mark->second.tint);
        if (kind_ == Kind::Code)
            Highlighter(lines_[i].state).draw(text, at);
        else
            kCode.draw(at, theme().text, text);
    }
}

// It stays put while the text scrolls sideways beneath it.
void Editor::paint_margin(float top, float width, const Marks& marks) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect& view = ImGui::GetCurrentWindow()->ClipRect;
    list.AddRectFilled(view.Min, {view.Min.x + width, view.Max.y}, theme().well, em(0.4), ImDrawFlags_RoundCornersLeft);
    const auto [first, last] = visible_lines(top);
    for (size_t i = first; i < last; ++i) {
        const ImVec2 at(view.Min.x, top + line_top(i));
        const auto mark = marks.find(static_cast<uint32_t>(i + 1));
        const bool marked = mark != marks.end();
        if (marked) {
            list.AddRectFilled(at, at + ImVec2(width, kCode.height()), mark->second.tint);
            list.AddRectFilled(at, at + ImVec2(em(0.2), kCode.height()), mark->second.ink);
        }
        const std::string number = std::to_string(i + 1);
        kCode.draw(at + ImVec2(width - em(0.25) - kCode.width(number), 0), marked ? mark->second.ink : theme().muted,
                   number);
    }
}

// The field is as large as its text, so it is the window around it that must scroll.
void Editor::follow(ImVec2 origin, float margin, size_t cursor) {
    const auto line = std::ranges::upper_bound(lines_, cursor, {}, &Line::begin) - 1;
    const ImVec2 at = origin + ImVec2(kCode.width(std::string_view(text_).substr(line->begin, cursor - line->begin)),
                                      line_top(static_cast<size_t>(line - lines_.begin())));
    const ImRect& view = ImGui::GetCurrentWindow()->ClipRect;
    const auto beyond = [](float from, float to, float least, float most) {
        return from < least ? from - least : std::max(to - most, 0.0F);
    };
    ImGui::SetScrollX(ImGui::GetScrollX() + beyond(at.x - em(2), at.x + em(1), view.Min.x + margin, view.Max.x));
    ImGui::SetScrollY(ImGui::GetScrollY() +
                      beyond(at.y - padding().y, at.y + kCode.height() + padding().y, view.Min.y, view.Max.y));
}

Editor::Edit Editor::draw(const std::string& name, const std::string& text, ImVec2 size, const Marks& marks,
                          std::string_view hint) {
    const UseFont font(kCode);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme().well);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, em(0.4));
    ImGui::BeginChild(name.c_str(), ImMax(size, ImVec2(1, 1)), ImGuiChildFlags_None,
                      ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    const ImRect view = control_boxes()[name] = ImGui::GetCurrentWindow()->InnerRect;
    const ImGuiID id = ImGui::GetID("##text");
    // Escape would make ImGui throw away all that was typed.
    if (ImGui::GetActiveID() == id && struck(ImGuiKey_Escape)) ImGui::ClearActiveID();
    const bool active = ImGui::GetActiveID() == id;
    Edit request{
        .undo = active && struck(ImGuiMod_Ctrl | ImGuiKey_Z),
        .redo = active && (struck(ImGuiMod_Ctrl | ImGuiKey_Y) || struck(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z))};
    if (active) ImGui::SetKeyOwner(ImGuiKey_Tab, id);
    if (text != text_) {
        text_ = text;
        replacement_ = active ? &text : nullptr;
        index();
    }

    const float margin =
        kind_ == Kind::Code ? kCode.width(std::to_string(std::max<size_t>(lines_.size(), 10))) + em(0.6) : em(0.2);
    ImGui::SetCursorPosX(margin);
    const ImVec2 origin = ImGui::GetCursorScreenPos() + padding();
    const ImVec2 content(static_cast<float>(columns_ + 1) * kCode.width("m"), line_top(lines_.size() + 1));
    paint(origin, marks);
    if (text_.empty()) kCode.draw(origin, theme().muted, hint);
    ImGui::PushStyleColor(ImGuiCol_Text, picture::kClear);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, picture::kClear);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding());
    std::string typed = text_;
    ImGui::InputTextMultiline(
        "##text", &typed, ImMax(content + padding() * 2, view.GetSize() - ImVec2(margin, 0)),
        ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_NoHorizontalScroll | ImGuiInputTextFlags_CallbackEdit |
            ImGuiInputTextFlags_CallbackAlways,
        [](ImGuiInputTextCallbackData* data) {
            static_cast<Editor*>(data->UserData)->on_callback(*data);
            return 0;
        },
        this);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    const auto pointed =
        marks.find(static_cast<uint32_t>(std::max((ImGui::GetMousePos().y - origin.y) / kCode.height() + 1, 0.0F)));
    if (pointed != marks.end() && !pointed->second.note.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip))
        tooltip(pointed->second.note);
    if (kind_ == Kind::Code) paint_margin(origin.y, margin, marks);

    if (replacement_ == nullptr && typed != text_) {
        const size_t lines = lines_.size();
        request.text = text_ = std::move(typed);
        index();
        if (ImGui::GetTime() - std::exchange(typed_at_, ImGui::GetTime()) > 1 || lines != lines_.size() ||
            gesture_ == 0)
            gesture_ = static_cast<uint64_t>(ImGui::GetFrameCount());
        request.gesture = gesture_;
    }
    replacement_ = nullptr;
    if (const ImGuiInputTextState* state = ImGui::GetInputTextState(id); state != nullptr && active) {
        const size_t cursor = std::min(static_cast<size_t>(state->GetCursorPos()), text_.size());
        // Twice, since the window learns of longer text a frame late.
        if (std::exchange(cursor_, cursor) != cursor) frames_to_follow_ = 2;
        if (frames_to_follow_ > 0) {
            --frames_to_follow_;
            follow(origin, margin, cursor);
        }
    }
    if (const uint32_t line = std::exchange(line_to_reveal_, 0); line - 1 < lines_.size())
        follow(origin, margin, lines_[line - 1].begin);
    ImGui::EndChild();
    if (active)
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin() - ImVec2(1, 1),
                                            ImGui::GetItemRectMax() + ImVec2(1, 1), theme().accent, em(0.4),
                                            hairline());
    return request;
}

}  // namespace wb::ui
