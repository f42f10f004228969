// What the editor can be asked to do, and the keys and the menu that ask for it. dialogs/shortcuts_dialog.cpp lists the
// keys too.
#pragma once

#include <imgui_internal.h>

#include <cstdint>
#include <optional>

namespace wb::ui {

enum class EditorCommand : uint8_t {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
    Find,
    Replace,
    GoToLine,
    Indent,
    Outdent,
    ToggleComment,
    MoveUp,
    MoveDown,
    Complete
};

// Which commands make sense just now.
struct EditorAbilities {
    bool writes = true, is_code = true, has_selection = false;

    bool allow(EditorCommand command) const;
};

// Again and again while it is held, and even if a text field owns the key.
inline bool struck(ImGuiKeyChord chord) {
    return ImGui::IsKeyChordPressed(chord, ImGuiInputFlags_Repeat, ImGuiKeyOwner_Any);
}
inline bool struck_enter(ImGuiKeyChord modifiers = ImGuiMod_None) {
    return struck(modifiers | ImGuiKey_Enter) || struck(modifiers | ImGuiKey_KeypadEnter);
}

std::optional<EditorCommand> struck_command(const EditorAbilities& abilities);
// The rows of the context menu. Returns the one that was clicked.
std::optional<EditorCommand> draw_command_rows(const EditorAbilities& abilities);

}  // namespace wb::ui
