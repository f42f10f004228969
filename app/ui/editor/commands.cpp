#include "ui/editor/commands.hpp"

#include <array>

#include "text/text.hpp"
#include "ui/kit/controls.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {
namespace {

constexpr ImGuiKeyChord kCtrl = ImGuiMod_Ctrl, kCtrlShift = ImGuiMod_Ctrl | ImGuiMod_Shift;

constexpr auto kCommandKeys = std::to_array<std::pair<ImGuiKeyChord, EditorCommand>>({
    {kCtrl | ImGuiKey_Z, EditorCommand::Undo},
    {kCtrl | ImGuiKey_Y, EditorCommand::Redo},
    {kCtrlShift | ImGuiKey_Z, EditorCommand::Redo},
    {kCtrl | ImGuiKey_X, EditorCommand::Cut},
    {ImGuiMod_Shift | ImGuiKey_Delete, EditorCommand::Cut},
    {kCtrl | ImGuiKey_C, EditorCommand::Copy},
    {kCtrl | ImGuiKey_Insert, EditorCommand::Copy},
    {kCtrl | ImGuiKey_V, EditorCommand::Paste},
    {ImGuiMod_Shift | ImGuiKey_Insert, EditorCommand::Paste},
    {kCtrl | ImGuiKey_A, EditorCommand::SelectAll},
    {kCtrl | ImGuiKey_F, EditorCommand::Find},
    {kCtrl | ImGuiKey_H, EditorCommand::Replace},
    {kCtrl | ImGuiKey_G, EditorCommand::GoToLine},
    {ImGuiKey_Tab, EditorCommand::Indent},
    {ImGuiMod_Shift | ImGuiKey_Tab, EditorCommand::Outdent},
    {kCtrl | ImGuiKey_Slash, EditorCommand::ToggleComment},
    {kCtrl | ImGuiKey_KeypadDivide, EditorCommand::ToggleComment},
    // Where / needs Shift. A browser reports the sign, and GLFW the key's place: on most keyboards of Europe, on French
    // ones, and on Russian ones.
    {kCtrlShift | ImGuiKey_Slash, EditorCommand::ToggleComment},
    {kCtrlShift | ImGuiKey_7, EditorCommand::ToggleComment},
    {kCtrlShift | ImGuiKey_Period, EditorCommand::ToggleComment},
    {kCtrlShift | ImGuiKey_Backslash, EditorCommand::ToggleComment},
    {ImGuiMod_Alt | ImGuiKey_UpArrow, EditorCommand::MoveUp},
    {ImGuiMod_Alt | ImGuiKey_DownArrow, EditorCommand::MoveDown},
    {kCtrl | ImGuiKey_Space, EditorCommand::Complete},
});

// A Mac keeps Cmd+H and Cmd+Space for itself. ImGui calls its Ctrl key Super. Elsewhere Ctrl+Alt is AltGr, and types.
constexpr auto kMacCommandKeys = std::to_array<std::pair<ImGuiKeyChord, EditorCommand>>({
    {kCtrl | ImGuiMod_Alt | ImGuiKey_F, EditorCommand::Replace},
    {ImGuiMod_Super | ImGuiKey_Space, EditorCommand::Complete},
});

}  // namespace

bool EditorAbilities::allow(EditorCommand command) const {
    using enum EditorCommand;
    switch (command) {
        case SelectAll:
        case Find:
        case GoToLine:
            return true;
        case Copy:
            return has_selection;
        case Cut:
            return writes && has_selection;
        case Undo:
        case Redo:
        case Paste:
        case Replace:
            return writes;
        default:
            return writes && is_code;
    }
}

std::optional<EditorCommand> struck_command(const EditorAbilities& abilities) {
    for (const auto& [chord, command] : kCommandKeys)
        if (struck(chord) && abilities.allow(command)) return command;
    for (const auto& [chord, command] : kMacCommandKeys)
        if (on_mac() && struck(chord) && abilities.allow(command)) return command;
    return std::nullopt;
}

std::optional<EditorCommand> draw_command_rows(const EditorAbilities& abilities) {
    using enum EditorCommand;
    std::optional<EditorCommand> clicked;
    const auto row = [&](EditorCommand command, const std::string& label, const std::string& keys) {
        if (abilities.allow(command) && menu_row(label, false, keys)) clicked = command;
    };
    row(Cut, tr("Cut"), with_key_names("Ctrl+X"));
    row(Copy, tr("Copy"), with_key_names("Ctrl+C"));
    row(Paste, tr("Paste"), with_key_names("Ctrl+V"));
    row(SelectAll, tr("Select all"), with_key_names("Ctrl+A"));
    ImGui::Separator();
    row(Find, tr("Find"), with_key_names("Ctrl+F"));
    row(Replace, tr("Find and replace"), on_mac() ? "Cmd+Alt+F" : "Ctrl+H");
    row(GoToLine, tr("Go to line"), with_key_names("Ctrl+G"));
    if (abilities.allow(ToggleComment)) ImGui::Separator();
    row(ToggleComment, tr("Comment or uncomment"), with_key_names("Ctrl+/"));
    row(MoveUp, tr("Move the line up"), "Alt+↑");
    row(MoveDown, tr("Move the line down"), "Alt+↓");
    row(Complete, tr("Complete the name"), tr("Ctrl+Space"));
    return clicked;
}

}  // namespace wb::ui
