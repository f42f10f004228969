#include "ui/dialogs/conflict_dialog.hpp"

#include "text/text.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {

std::optional<bool> draw_conflict_dialog(const std::filesystem::path& file) {
    const std::string title = tr("The file has changed");
    // Another dialog is answered first.
    bool open = !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup) || ImGui::IsPopupOpen(title.c_str());
    if (!begin_dialog(title, open, em(28))) return std::nullopt;
    verbatim(
        tr("Another program has changed {}, and you have changes here that are not saved.", file.filename().string()),
        kBody);
    const bool keeps =
                   pill(tr("Keep my changes"), true, tr("Saving will then replace what the other program wrote.")) ||
                   !open,
               takes = next_pill(tr("Load the file"), false, tr("Undo brings your changes back."));
    if (keeps || takes) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return keeps || takes ? std::optional(takes) : std::nullopt;
}

}  // namespace wb::ui
