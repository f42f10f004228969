#include "ui/kit/editor.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "text/encoding.hpp"
#include "text/text.hpp"
#include "ui/kit/indent.hpp"

namespace wb::ui {
namespace {

ImVec2 padding() { return ems(0.3, 0.45); }
float line_top(size_t index) { return static_cast<float>(index) * kCode.height(); }
// Even while the field owns the key.
bool struck(ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord, ImGuiInputFlags_Repeat, ImGuiKeyOwner_Any); }

// Keeps a key from ImGui's field, for as long as this lives.
class HiddenKey {
public:
    HiddenKey(ImGuiKey key, bool hidden) : data_(*ImGui::GetKeyData(key)) {
        if (hidden) data_ = {false, -1, -1};
    }
    ~HiddenKey() { data_ = real_; }
    HiddenKey(const HiddenKey&) = delete;
    HiddenKey& operator=(const HiddenKey&) = delete;

private:
    ImGuiKeyData& data_;
    ImGuiKeyData real_ = data_;
};

// Likewise the left button.
class HiddenClick {
public:
    explicit HiddenClick(bool hidden) {
        if (hidden) io_.MouseClickedCount[0] = io_.MouseClicked[0] = io_.MouseDown[0] = false;
    }
    ~HiddenClick() { std::tie(io_.MouseDown[0], io_.MouseClicked[0], io_.MouseClickedCount[0]) = real_; }
    HiddenClick(const HiddenClick&) = delete;
    HiddenClick& operator=(const HiddenClick&) = delete;

private:
    ImGuiIO& io_ = ImGui::GetIO();
    std::tuple<bool, bool, ImU16> real_{io_.MouseDown[0], io_.MouseClicked[0], io_.MouseClickedCount[0]};
};

float gutter_width(size_t lines, bool breakpoints) {
    return kCode.width(std::to_string(std::max<size_t>(lines, 10))) + em(breakpoints ? 1.2 : 0.6);
}

// Changes only what differs, and leaves the cursor there.
void replace_text(ImGuiInputTextCallbackData& data, std::string_view with) {
    std::string_view old(data.Buf, static_cast<size_t>(data.BufTextLen));
    const auto same = static_cast<size_t>(std::ranges::mismatch(old, with).in1 - old.begin());
    old.remove_prefix(same);
    with.remove_prefix(same);
    const auto tail =
        static_cast<size_t>(std::mismatch(old.rbegin(), old.rend(), with.rbegin(), with.rend()).first - old.rbegin());
    data.DeleteChars(static_cast<int>(same), static_cast<int>(old.size() - tail));
    data.InsertChars(static_cast<int>(same), with.data(), with.data() + with.size() - tail);
    data.CursorPos = data.SelectionStart = data.SelectionEnd = static_cast<int>(same + with.size() - tail);
}

}  // namespace

float Editor::height_for(size_t lines) {
    return line_top(lines + 1) + 2 * padding().y + ImGui::GetStyle().ScrollbarSize;
}

float Editor::width_for(size_t columns, size_t lines) {
    return std::ceil(gutter_width(lines, true) + static_cast<float>(columns + 1) * kCode.width("m")) + 2 * padding().x +
           ImGui::GetStyle().ScrollbarSize;
}

uint32_t Editor::line_of(size_t offset) const {
    return static_cast<uint32_t>(std::ranges::upper_bound(lines_, offset, {}, &Line::begin) - lines_.begin());
}

std::string_view Editor::text_of_line(size_t index) const {
    return std::string_view(text_).substr(lines_[index].begin, lines_[index].length);
}

void Editor::paint_extras(ImVec2 origin, const EditorExtras& extras, uint32_t gutter_line) const {
    const ImRect& view = ImGui::GetCurrentWindow()->ClipRect;
    const auto [first, last] = visible_lines(origin.y);
    for (size_t i = first; i < last; ++i) {
        const auto line = static_cast<uint32_t>(i + 1);
        const ImVec2 at(view.Min.x, origin.y + line_top(i));
        if (const auto remark = extras.remarks.find(line); remark != extras.remarks.end()) {
            const float left = origin.x + kCode.width(text_of_line(i)) + em(1), room = view.Max.x - padding().x - left;
            if (room > em(1.5)) kCode.draw({left, at.y}, theme().good, shortened(remark->second, kCode, room));
        }
        if (!extras.breakpoints) continue;
        control_boxes()["Gutter " + std::to_string(line)] = {at, at + ImVec2(em(1), kCode.height())};
        if (const bool set = extras.breakpoints->contains(line); set || line == gutter_line)
            ImGui::GetWindowDrawList()->AddCircleFilled(at + ImVec2(em(0.55), kCode.height() / 2), em(0.28),
                                                        picture::faded(theme().problem, set ? 1 : 0.4));
    }
}

std::string Editor::note_at(ImVec2 place, const Marks& marks, const EditorExtras& extras) const {
    const auto line = static_cast<uint32_t>(std::max(place.y / kCode.height() + 1, 0.0F));
    if (extras.describe && line - 1 < lines_.size() && place.x >= 0) {
        const std::string_view text = text_of_line(line - 1);
        const auto in_name = [&](size_t i) {
            return std::isalnum(static_cast<unsigned char>(text[i])) || text[i] == '_';
        };
        const char* rest = nullptr;
        kCode.handle()->CalcTextSizeA(kCode.height(), place.x, 0, text.data(), text.data() + text.size(), &rest);
        size_t begin = static_cast<size_t>(rest - text.data()), end = begin;
        while (end < text.size() && in_name(end)) ++end;
        if (end != begin) {
            while (begin > 0 && (in_name(begin - 1) || text[begin - 1] == '.')) --begin;
            if (std::string said = extras.describe(text.substr(begin, end - begin), line); !said.empty()) return said;
        }
    }
    const auto mark = marks.find(line);
    return mark == marks.end() ? "" : mark->second.note;
}

std::optional<std::string> clipboard_text() {
    const char* bytes = ImGui::GetClipboardText();
    if (bytes == nullptr) return std::nullopt;
    std::string text = as_utf8(bytes);
    std::erase(text, '\r');
    return text;
}

bool Editor::takes(size_t bytes) {
    refused_ = bytes > max_bytes_;
    return !refused_;
}

float Editor::draw_remark() {
    remark_ = refused_
                  ? tr("That would make the text longer than the limit of {} MB, so it was left out.", max_bytes_ >> 20)
              : undecoded_line_ != 0 && kind_ == Kind::Code ? tr("Line {} is not UTF-8, so its letters show as ?. They "
                                                                 "are kept as they are. To read them, save the file as "
                                                                 "UTF-8 in the program that made it.",
                                                                 undecoded_line_)
                                                            : "";
    const float top = ImGui::GetCursorPosY();
    if (!remark_.empty()) verbatim(remark_, kSmall, refused_ ? theme().problem : theme().block);
    return ImGui::GetCursorPosY() - top;
}

// ImGui would give the keys up to a scroll bar, and the next letters would then be taken for shortcuts.
void Editor::keep_keys(ImGuiID id) {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    ImGuiWindow* window = ImGui::GetCurrentWindow();
    const auto is_bar = [&](ImGuiID other) {
        return other == ImGui::GetWindowScrollbarID(window, ImGuiAxis_X) ||
               other == ImGui::GetWindowScrollbarID(window, ImGuiAxis_Y);
    };
    if (had_keys_ && context.ActiveId == 0 && is_bar(context.ActiveIdPreviousFrame)) {
        context.NavNextActivateId = id;
        context.NavNextActivateFlags = ImGuiActivateFlags_PreferInput | ImGuiActivateFlags_TryToPreserveState;
    }
    had_keys_ = context.ActiveId == id || (had_keys_ && (is_bar(context.ActiveId) || is_bar(context.HoveredId)));
}

// ImGui's own pasting damages every character beyond U+FFFF.
void Editor::paste(ImGuiInputTextCallbackData& data) {
    const std::string text = clipboard_text().value_or("");
    const int from = data.HasSelection() ? std::min(data.SelectionStart, data.SelectionEnd) : data.CursorPos,
              selected = std::abs(data.SelectionEnd - data.SelectionStart);
    if (text.empty() || !takes(static_cast<size_t>(data.BufTextLen - selected) + text.size())) return;
    data.DeleteChars(from, selected);
    data.InsertChars(from, text.data(), text.data() + text.size());
    data.CursorPos = data.SelectionStart = data.SelectionEnd = from + static_cast<int>(text.size());
}

void Editor::index() {
    const size_t undecoded = find_undecoded(text_);
    undecoded_line_ =
        undecoded == std::string::npos
            ? 0
            : 1 + static_cast<size_t>(std::ranges::count(std::string_view(text_).substr(0, undecoded), '\n'));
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
    if (std::exchange(pasting_, false)) return paste(data);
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
                          std::string_view hint, const EditorExtras& extras) {
    size.y -= draw_remark();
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
    pasting_ = active && struck(ImGuiMod_Ctrl | ImGuiKey_V);
    if (std::exchange(field_differs_, false) && active) replacement_ = &text;
    if (text != text_) {
        refused_ = false;
        text_ = text;
        replacement_ = active ? &text : nullptr;
        index();
    }

    const float margin = kind_ == Kind::Code ? gutter_width(lines_.size(), extras.breakpoints.has_value()) : em(0.2);
    // The field lies under the margin too, so that a click on a line's number puts the cursor on that line.
    const ImVec2 inset = padding() + ImVec2(margin, 0), origin = ImGui::GetCursorScreenPos() + inset;
    const ImVec2 content(static_cast<float>(columns_ + 1) * kCode.width("m"), line_top(lines_.size() + 1));
    const ImVec2 pointer = ImGui::GetMousePos();
    const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_NoPopupHierarchy |
                                                ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         view.Contains(pointer);
    const auto pointed = static_cast<uint32_t>(std::max((pointer.y - origin.y) / kCode.height() + 1, 0.0F));
    const uint32_t gutter_line =
        hovered && extras.breakpoints && pointer.x < view.Min.x + margin && pointed <= lines_.size() ? pointed : 0;
    if (ImGui::GetIO().MouseClicked[0]) {
        request.gutter_line = gutter_line;
        gutter_held_ = gutter_line != 0;
    }
    paint(origin, marks);
    if (text_.empty()) kCode.draw(origin, theme().muted, hint);
    ImGui::PushStyleColor(ImGuiCol_Text, picture::kClear);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, picture::kClear);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, inset);
    std::string typed = text_;
    {
        // At Ctrl+Enter, which checks or runs the code, the field would give up the keys.
        const bool ctrl = ImGui::GetIO().KeyCtrl;
        const HiddenKey enter(ImGuiKey_Enter, ctrl), keypad_enter(ImGuiKey_KeypadEnter, ctrl), v(ImGuiKey_V, pasting_);
        const HiddenClick click(gutter_held_);
        ImGui::InputTextMultiline(
            "##text", &typed, ImMax(content + inset + padding(), view.GetSize()),
            ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_NoHorizontalScroll | ImGuiInputTextFlags_CallbackEdit |
                ImGuiInputTextFlags_CallbackAlways,
            [](ImGuiInputTextCallbackData* data) {
                static_cast<Editor*>(data->UserData)->on_callback(*data);
                return 0;
            },
            this);
    }
    keep_keys(id);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    if (gutter_line != 0) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip))
            tooltip(extras.breakpoints->contains(gutter_line)
                        ? tr("Click to remove this breakpoint.")
                        : tr("Click to set a breakpoint. The timeline then stops at this line."));
    } else if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip)) {
        if (const std::string note = note_at(pointer - origin, marks, extras); !note.empty()) tooltip(note);
    }
    if (kind_ == Kind::Code) paint_margin(origin.y, margin, marks);
    paint_extras(origin, extras, gutter_line);
    if (extras.menu && hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        menu_line_ = std::clamp(pointed, 1U, static_cast<uint32_t>(lines_.size()));
        ImGui::OpenPopup("menu");
    }
    ImGui::SetNextWindowSize({em(19), 0});
    if (ImGui::BeginPopup("menu")) {
        if (extras.menu) extras.menu(menu_line_);
        ImGui::EndPopup();
    }

    const bool edited = replacement_ == nullptr && typed != text_;
    field_differs_ = edited && typed.size() > text_.size() && !takes(typed.size());
    if (edited && !field_differs_) {
        refused_ = false;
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
                                            ImDrawFlags_None, hairline());
    return request;
}

}  // namespace wb::ui
