// Draws the rows of an editor that are in view.
#include <cmath>

#include "ui/editor/editor.hpp"
#include "ui/editor/syntax.hpp"

namespace wb::ui {
namespace {

// Of a longer line only the part in view is drawn, and without colours.
constexpr size_t kMaxColouredBytes = 2000;

TextSpan overlap_of(TextSpan a, TextSpan b) {
    const size_t begin = std::max(a.begin, b.begin);
    return {begin, std::max(std::min(a.end, b.end), begin)};
}

void fill_box(const ImRect& box, Colour colour) { ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, colour); }

}  // namespace

ImRect Editor::box_of(size_t row, TextSpan span) const {
    const ImVec2 corner = origin_ + ImVec2(layout_.x_of(row, span.begin), layout_.top_of(row));
    return {ImFloor(corner),
            ImFloor(corner + ImVec2(layout_.width(span.in(document_.text)) + 0.5F, layout_.font_height))};
}

std::optional<TextSpan> Editor::span_of(const Underline& underline, size_t row) const {
    const size_t at = layout_.rows()[row].span.begin;
    const TextSpan line{line_start(document_.text, at), line_end(document_.text, at)};
    if (line.size() > kMaxColouredBytes) return std::nullopt;
    const std::optional<TextSpan> word = find_culprit(underline.culprit, line.in(document_.text));
    return word ? std::optional(TextSpan{line.begin + word->begin, line.begin + word->end}) : std::nullopt;
}

void Editor::paint_text(ImVec2 at, Colour colour, std::string_view text) const {
    if (!text.empty())
        ImGui::GetWindowDrawList()->AddText(kCode.handle(), layout_.font_height, {std::round(at.x), std::round(at.y)},
                                            colour, text.data(), text.data() + text.size());
}

void Editor::paint_highlights(size_t row, TextSpan visible) const {
    const TextSpan selection = document_.selection();
    const std::span<const TextSpan> matches = find_bar_.matches();
    bool is_match = false;
    for (auto match = std::ranges::upper_bound(matches, visible.begin, {}, &TextSpan::end);
         match != matches.end() && match->begin < visible.end; ++match) {
        const ImRect box = box_of(row, overlap_of(*match, visible));
        fill_box(box, picture::faded(theme().block, 0.25));
        if (*match != selection) continue;
        ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, theme().block, 0, ImDrawFlags_None, hairline());
        is_match = true;
    }
    if (is_match && !has_keys_) return;
    if (!(in_use() || menu_open_) || selection.empty() || selection.end <= visible.begin ||
        selection.begin > visible.end)
        return;
    ImRect box = box_of(row, overlap_of(selection, visible));
    if (selection.end > visible.end) box.Max.x += std::round(layout_.column_width() / 2);
    fill_box(box, picture::faded(theme().accent, 0.35));
}

void Editor::paint_code(size_t row, TextSpan visible) const {
    const std::string_view text = document_.text;
    const TextSpan line{line_start(text, visible.begin), line_end(text, visible.end)};
    ImVec2 at = origin_ + ImVec2(layout_.x_of(row, visible.begin), layout_.top_of(row));
    if (kind_ == Kind::Plain || line.size() > kMaxColouredBytes) return paint_text(at, theme().text, visible.in(text));
    size_t begin = line.begin;
    for (const TextRun& run : Highlighter(layout_.rows()[row].state).runs(line.in(text))) {
        const std::string_view part = overlap_of({begin, begin + run.text.size()}, visible).in(text);
        paint_text(at, run.colour, part);
        at.x += layout_.width(part);
        begin += run.text.size();
    }
}

void Editor::paint_underlines(size_t row, TextSpan visible, const Mark& mark) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float wave = 2 * hairline();
    for (const Underline& underline : mark.underlines) {
        const TextSpan word = overlap_of(span_of(underline, row).value_or(TextSpan{}), visible);
        if (word.empty()) continue;
        const ImRect box = control_boxes()["Underlined " + std::string(word.in(document_.text))] = box_of(row, word);
        for (int i = 0; static_cast<float>(i) * wave <= box.GetWidth(); ++i)
            list.PathLineTo(box.GetBL() + ImVec2(static_cast<float>(i) * wave, i % 2 == 0 ? wave / 2 : -wave / 2));
        list.PathStroke(underline.ink, ImDrawFlags_None, 1.2F * hairline());
    }
}

void Editor::paint_gutter(size_t row, const Mark* mark, const EditorExtras& extras) const {
    const uint32_t line = layout_.rows()[row].line;
    const ImVec2 at(view_.Min.x, origin_.y + layout_.top_of(row));
    const ImRect box(at, at + ImVec2(gutter_, layout_.font_height));
    if (mark != nullptr) {
        fill_box(box, mark->tint);
        fill_box({at, {at.x + em(0.2), box.Max.y}}, mark->ink);
    }
    if (!layout_.rows()[row].starts_line) return;
    const std::string number = std::to_string(line);
    const Colour ink = mark != nullptr ? mark->ink : has_keys_ && line == cursor_line() ? theme().text : theme().muted;
    paint_text({box.Max.x - em(0.25) - layout_.width(number), at.y}, ink, number);
    if (!extras.breakpoints) return;
    control_boxes()["Gutter " + number] = box;
    if (const bool set = extras.breakpoints->contains(line); set || line == pointed_gutter_)
        ImGui::GetWindowDrawList()->AddCircleFilled({at.x + em(0.58), box.GetCenter().y}, 0.3F * layout_.font_height,
                                                    picture::faded(theme().problem, set ? 1 : 0.4));
}

// With the brackets that it touches. This is also what tells ImGui, and so the window's shortcuts, that text is typed.
void Editor::paint_cursor() const {
    const ImVec2 at = ImFloor(place_of(document_.cursor));
    ImGuiPlatformImeData& input = ImGui::GetCurrentContext()->PlatformImeData;
    input.WantVisible = !read_only;
    input.WantTextInput = true;
    input.InputPos = at;
    input.InputLineHeight = layout_.font_height;
    input.ViewportId = ImGui::GetMainViewport()->ID;
    if (kind_ == Kind::Code) ImGui::SetKeyOwner(ImGuiKey_Tab, window_);

    if (const std::optional<size_t> bracket = bracket_beside(code_, document_.cursor);
        bracket && document_.selection().empty()) {
        const std::optional<size_t> partner = matching_bracket(code_, *bracket);
        for (const size_t offset : {*bracket, partner.value_or(*bracket)}) {
            const ImRect box = box_of(layout_.row_of(offset), {offset, offset + 1});
            ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, partner ? theme().muted : theme().problem, 0,
                                                ImDrawFlags_None, hairline());
            if (partner) control_boxes()["Matching bracket"] = box;
        }
    }
    fill_box({at, at + ImVec2(2 * hairline(), layout_.font_height)}, theme().text);
}

void Editor::paint(const Marks& marks, std::string_view hint, const EditorExtras& extras) const {
    const std::vector<TextLayout::Row>& rows = layout_.rows();
    const size_t first = layout_.row_at(view_.Min.y - origin_.y), last = layout_.row_at(view_.Max.y - origin_.y);
    const auto mark_of = [&](size_t row) {
        const auto found = marks.find(rows[row].line);
        return found == marks.end() ? nullptr : &found->second;
    };
    const auto visible_in = [&](size_t row) {
        if (rows[row].span.size() <= kMaxColouredBytes) return rows[row].span;
        return TextSpan{layout_.offset_in(row, view_.Min.x - origin_.x),
                        layout_.offset_in(row, view_.Max.x - origin_.x)};
    };
    for (size_t row = first; row <= last; ++row) {
        const float top = origin_.y + layout_.top_of(row);
        if (const Mark* mark = mark_of(row))
            fill_box({view_.Min.x, top, view_.Max.x, top + layout_.font_height}, mark->tint);
        const TextSpan visible = visible_in(row);
        paint_highlights(row, visible);
        paint_code(row, visible);
        if (const Mark* mark = mark_of(row)) paint_underlines(row, visible, *mark);

        const auto remark = extras.remarks.find(rows[row].line);
        if (remark == extras.remarks.end() || (row + 1 < rows.size() && !rows[row + 1].starts_line)) continue;
        const float left = origin_.x + layout_.x_of(row, rows[row].span.end) + em(1),
                    room = view_.Max.x - em(0.3) - left;
        if (room > em(1.5))
            paint_text({left, top}, theme().good,
                       shortened(remark->second, kCode, room * kCode.height() / layout_.font_height));
    }
    if (document_.text.empty()) paint_text(origin_, theme().muted, hint);
    if (has_keys_) paint_cursor();
    if (kind_ == Kind::Plain) return;
    // The gutter stays put while the text scrolls sideways beneath it.
    ImGui::GetWindowDrawList()->AddRectFilled(view_.Min, {view_.Min.x + gutter_, view_.Max.y}, theme().well, em(0.4),
                                              ImDrawFlags_RoundCornersLeft);
    for (size_t row = first; row <= last; ++row) paint_gutter(row, mark_of(row), extras);
}

}  // namespace wb::ui
