// Asks which text to keep, when another program has changed a file that has unsaved edits here.
#pragma once

#include <filesystem>
#include <optional>

namespace wb::ui {

// Returns whether to take the file's text, once the user has chosen. Closing the dialog keeps the edits.
std::optional<bool> draw_conflict_dialog(const std::filesystem::path& file);

}  // namespace wb::ui
