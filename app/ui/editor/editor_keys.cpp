// What the keyboard does in an editor.
#include <array>

#include "this_platform/clipboard.hpp"
#include "ui/editor/editor.hpp"
#include "ui/editor/line_edits.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {
namespace {

// A Mac moves by words with Alt, and to the ends of the line or the text with Cmd, which ImGui calls Ctrl.
bool goes_by_words() { return on_mac() ? ImGui::GetIO().KeyAlt : ImGui::GetIO().KeyCtrl; }
bool goes_to_ends() { return on_mac() && ImGui::GetIO().KeyCtrl; }

size_t step_back(std::string_view text, size_t at) {
    return goes_to_ends()    ? line_start(text, at)
           : goes_by_words() ? previous_word(text, at)
                             : previous_character(text, at);
}

size_t step_on(std::string_view text, size_t at) {
    return goes_to_ends() ? line_end(text, at) : goes_by_words() ? next_word(text, at) : next_character(text, at);
}

}  // namespace

void Editor::handle_keys(Edit& request) {
    const ImGuiIO& io = ImGui::GetIO();
    if (const std::optional<EditorCommand> command = std::exchange(from_menu_, std::nullopt)) {
        has_keys_ = true;
        if (*command == EditorCommand::Paste && !kCanReadClipboard)
            must_paste_by_key_ = true;
        else if (abilities().allow(*command))
            run(*command, request);
        return;
    }
    const bool for_list = has_keys_ && completions_.handle_keys();
    if (completions_.insert_taken(document_)) {
        change_ = Change::Command;
        takes_keys_ = true;
    }
    // Only a popup above the editor keeps the keys from it, since it may itself be in one.
    if (for_list || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopupId)) return;

    const bool typing = has_keys_ || find_bar_.has_keys();
    if (typing && pressed(ImGuiKey_Escape)) {
        has_keys_ = find_bar_.is_open();
        return find_bar_.close();
    }
    if (const std::optional<EditorCommand> command = struck_command(abilities())) {
        // The code on screen can be searched without a click in it first.
        const bool opens_bar = *command >= EditorCommand::Find && *command <= EditorCommand::GoToLine;
        const bool at_hand = kind_ == Kind::Code && !io.WantTextInput && ImGui::IsRectVisible(ems(1, 1));
        if (has_keys_ || (opens_bar && (typing || at_hand))) run(*command, request);
        return;
    }
    if (!has_keys_) return;
    const size_t cursor = document_.cursor;
    move_cursor();
    if (document_.cursor != cursor) completions_.close();
    if (read_only) return;
    type_characters();
    erase();
    if (struck_enter() || struck_enter(ImGuiMod_Shift)) {
        kind_ == Kind::Code ? type_new_line(document_) : document_.insert("\n");
        change_ = Change::Typing;
        wants_completions_.reset();
        completions_.close();
    }
    if (change_ == Change::None) return;
    goal_x_.reset();
    typed_since_pointing_ = true;
}

void Editor::type_characters() {
    ImGuiIO& io = ImGui::GetIO();
    // Ctrl with Alt is AltGr, which types.
    if (io.KeyCtrl && (!io.KeyAlt || on_mac())) return;
    for (const ImWchar typed : io.InputQueueCharacters) {
        // The private use area stands for bytes that are not UTF-8, and on a Mac for the arrow keys.
        // Dictation and input methods send line ends as text.
        if ((typed < ' ' && typed != '\n' && typed != '\t') || typed == 0x7F || (typed >= 0xE000 && typed <= 0xF8FF))
            continue;
        std::array<char, 5> bytes{};
        ImTextCharToUtf8(bytes.data(), typed);
        typed == '}' && kind_ == Kind::Code ? type_closing_brace(document_) : document_.insert(bytes.data());
        change_ = Change::Typing;
        if (kind_ == Kind::Code) wants_completions_ = Offer::Unasked;
    }
    io.InputQueueCharacters.resize(0);
}

void Editor::erase() {
    const bool back = ImGui::IsKeyPressed(ImGuiKey_Backspace);
    if (!back && !ImGui::IsKeyPressed(ImGuiKey_Delete)) return;
    if (document_.selection().empty())
        document_.move_to((back ? step_back : step_on)(document_.text, document_.cursor), true);
    document_.insert("");
    change_ = Change::Typing;
    if (completions_.is_open()) wants_completions_ = Offer::Unasked;
}

void Editor::move_cursor() {
    const ImGuiIO& io = ImGui::GetIO();
    const std::string_view text = document_.text;
    const size_t at = document_.cursor;
    const auto on = [&](ImGuiKey key, const auto& destination) {
        if (!ImGui::IsKeyPressed(key)) return;
        document_.move_to(destination(), io.KeyShift);
        follows_cursor_ = typed_since_pointing_ = true;
        goal_x_.reset();
    };
    const TextSpan selection = document_.selection();
    const bool leaves_selection = !selection.empty() && !io.KeyShift && !goes_by_words() && !goes_to_ends();
    on(ImGuiKey_LeftArrow, [&] { return leaves_selection ? selection.begin : step_back(text, at); });
    on(ImGuiKey_RightArrow, [&] { return leaves_selection ? selection.end : step_on(text, at); });
    on(ImGuiKey_End, [&] { return io.KeyCtrl ? text.size() : line_end(text, at); });
    on(ImGuiKey_Home, [&] {
        return io.KeyCtrl ? 0 : at == first_in_line(text, at) ? line_start(text, at) : first_in_line(text, at);
    });
    if (goes_to_ends()) {
        on(ImGuiKey_UpArrow, [] { return size_t{0}; });
        return on(ImGuiKey_DownArrow, [&] { return text.size(); });
    }
    const int page = std::max(static_cast<int>(view_.GetHeight() / layout_.font_height) - 2, 1);
    for (const auto& [key, rows] : {std::pair{ImGuiKey_UpArrow, -1},
                                    {ImGuiKey_DownArrow, 1},
                                    {ImGuiKey_PageUp, -page},
                                    {ImGuiKey_PageDown, page}})
        if (ImGui::IsKeyPressed(key)) move_by_rows(rows);
}

void Editor::move_by_rows(int rows) {
    goal_x_ = goal_x_.value_or(layout_.place_of(document_.cursor).x);
    const int64_t row = static_cast<int64_t>(layout_.row_of(document_.cursor)) + rows;
    document_.move_to(row < 0                             ? 0
                      : row >= std::ssize(layout_.rows()) ? document_.text.size()
                                                          : layout_.offset_in(static_cast<size_t>(row), *goal_x_),
                      ImGui::GetIO().KeyShift);
    follows_cursor_ = typed_since_pointing_ = true;
}

void Editor::run(EditorCommand command, Edit& request) {
    using enum EditorCommand;
    const auto edit = [&](void (*change)(Document&)) {
        change(document_);
        change_ = Change::Command;
    };
    completions_.close();
    goal_x_.reset();
    switch (command) {
        case Undo:
        case Redo:
            (command == Undo ? request.undo : request.redo) = true;
            return;
        case Cut:
        case Copy:
            ImGui::SetClipboardText(std::string(document_.selection().in(document_.text)).c_str());
            if (command == Cut) edit([](Document& document) { document.insert(""); });
            return;
        case Paste:
            request.pasted = true;
            return edit([](Document& document) {
                if (const std::string text = clipboard_text().value_or(""); !text.empty()) document.insert(text);
            });
        case SelectAll:
            return document_.select({0, document_.text.size()});
        case Find:
            return find_bar_.open(FindBar::Mode::Find, document_);
        case Replace:
            return find_bar_.open(FindBar::Mode::Replace, document_);
        case GoToLine:
            return find_bar_.open(FindBar::Mode::GoToLine, document_);
        case Indent:
            return edit(indent);
        case Outdent:
            return edit(outdent);
        case ToggleComment:
            return edit(toggle_comment);
        case MoveUp:
            return edit(move_lines_up);
        case MoveDown:
            return edit(move_lines_down);
        case Complete:
            wants_completions_ = Offer::Asked;
            follows_cursor_ = true;
    }
}

}  // namespace wb::ui
