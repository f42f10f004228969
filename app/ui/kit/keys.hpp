// Shortcuts, each with exactly the modifiers that it names.
#pragma once

#include <imgui_internal.h>

namespace wb::ui {

inline bool pressed(ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord); }
// With either Enter key.
inline bool pressed_ctrl_enter() {
    return pressed(ImGuiMod_Ctrl | ImGuiKey_Enter) || pressed(ImGuiMod_Ctrl | ImGuiKey_KeypadEnter);
}

// Again and again while it is held, which suits a step but not a switch.
inline bool repeated(ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord, ImGuiInputFlags_Repeat); }

}  // namespace wb::ui
