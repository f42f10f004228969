// What the pointer does in an editor: selecting, breakpoints, tooltips and the context menu.
#include "text/text.hpp"
#include "ui/editor/editor.hpp"
#include "ui/editor/syntax.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {

void Editor::handle_pointer(const Marks& marks, const EditorExtras& extras, Edit& request) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(view_.Min);
    ImGui::InvisibleButton("text", ImMax(view_.GetSize(), ImVec2(1, 1)));
    pointed_gutter_ = 0;
    const bool hovered = ImGui::IsItemHovered();
    if ((!hovered && !ImGui::IsItemActive()) || !ImGui::IsMousePosValid()) return;
    const ImVec2 place = io.MousePos - origin_;
    const size_t row = layout_.row_at(place.y), offset = layout_.offset_in(row, place.x);
    const uint32_t line = layout_.rows()[row].line;
    const bool beneath_text = place.y >= layout_.top_of(layout_.rows().size());
    // A drag belongs to where it began.
    const float x = ImGui::IsItemActive() ? io.MouseClickedPos[ImGuiMouseButton_Left].x : io.MousePos.x;
    if (extras.breakpoints && x < view_.Min.x + gutter_ && !beneath_text) pointed_gutter_ = line;
    ImGui::SetMouseCursor(pointed_gutter_ != 0 ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_TextInput);

    if (ImGui::IsItemActivated()) request.gutter_line = pointed_gutter_;
    if (ImGui::IsItemActive() && pointed_gutter_ == 0)
        select_with_pointer(beneath_text ? document_.text.size() : offset);
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        if (offset < document_.selection().begin || offset > document_.selection().end) document_.move_to(offset);
        menu_line_ = line;
        completions_.close();
        ImGui::FocusWindow(ImGui::GetCurrentWindow());  // to which the menu then hands the focus back
        ImGui::OpenPopup("menu");
    }

    // A pointer that was left lying on the code must not cover what is typed there.
    if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) typed_since_pointing_ = false;
    if (typed_since_pointing_ || beneath_text || ImGui::IsAnyMouseDown() ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip))
        return;
    if (pointed_gutter_ != 0)
        tooltip(extras.breakpoints->contains(line)
                    ? tr("Click to remove this breakpoint.")
                    : tr("Click to set a breakpoint. The timeline then stops at this line."));
    else if (const std::string note = note_at(place, marks, extras); !note.empty())
        tooltip(note);
}

// One click places the cursor, two select a word, and three a line.
void Editor::select_with_pointer(size_t offset) {
    const ImGuiIO& io = ImGui::GetIO();
    const std::string_view text = document_.text;
    const int clicks = io.MouseClickedLastCount[ImGuiMouseButton_Left];
    if (!ImGui::IsItemActivated()) {
        if (clicks > 1 || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, hairline())) return;
        follows_cursor_ = true;
        return document_.move_to(offset, true);
    }
    if (clicks == 1 || io.KeyShift)
        document_.move_to(offset, io.KeyShift);
    else if (clicks == 2)
        document_.select(name_around(text, offset));
    else
        document_.select({line_start(text, offset), next_character(text, line_end(text, offset))});
    has_keys_ = true;
    gesture_ = 0;
    goal_x_.reset();
    completions_.close();
}

std::string Editor::note_at(ImVec2 place, const Marks& marks, const EditorExtras& extras) const {
    const size_t row = layout_.row_at(place.y), at = layout_.offset_in(row, place.x - layout_.column_width() / 2);
    const uint32_t line = layout_.rows()[row].line;
    const bool on_text = origin_.x + place.x >= view_.Min.x + gutter_ && place.x >= 0;
    const auto mark = marks.find(line);
    if (mark != marks.end() && on_text)
        for (const Underline& underline : mark->second.underlines)
            if (const std::optional<TextSpan> span = span_of(underline, row);
                span && span->begin <= at && at < span->end)
                return underline.note;
    if (const std::string_view name = qualified_name_at(code_, at); extras.describe && on_text && !name.empty())
        if (std::string said = extras.describe(name, line); !said.empty()) return said;
    return mark == marks.end() ? "" : mark->second.note;
}

void Editor::draw_menu(const EditorExtras& extras) {
    menu_open_ = ImGui::IsPopupOpen("menu");
    if (!menu_open_) return;
    ImGui::SetNextWindowSizeConstraints({em(20), 0}, {em(20), ImGui::GetIO().DisplaySize.y - em(1)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ems(0.35, 0.35));
    const bool shown = ImGui::BeginPopup("menu", ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!shown) return;
    const float top = ImGui::GetCursorPosY();
    if (extras.menu) extras.menu(menu_line_);
    if (ImGui::GetCursorPosY() != top) ImGui::Separator();
    from_menu_ = draw_command_rows(abilities());
    if (pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace wb::ui
