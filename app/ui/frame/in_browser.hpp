// The wording that differs in a browser, whose files are only uploads and downloads, and which may run on a Mac.
#pragma once

#include "text/text.hpp"
#include "ui/backend/backend.hpp"

namespace wb::ui {

inline bool in_browser(const Backend& backend) { return !backend.site_address().empty(); }

inline std::string saved_message(const Backend& backend, const std::filesystem::path& file) {
    return in_browser(backend) ? tr("{} is in your browser's downloads.", file.filename().string())
                               : tr("Saved {}.", file.string());
}

// For text that names keys. On a Mac, ImGui takes Cmd for Ctrl.
inline std::string with_key_names(std::string text) {
    constexpr std::string_view kCtrl = "Ctrl";
    if (!ImGui::GetIO().ConfigMacOSXBehaviors) return text;
    for (size_t at = text.find(kCtrl); at != std::string::npos; at = text.find(kCtrl, at))
        text.replace(at, kCtrl.size(), "Cmd");
    return text;
}

// Of a key that a browser keeps for itself.
inline std::string desktop_key(const Backend& backend, std::string name) {
    return in_browser(backend) ? "" : with_key_names(std::move(name));
}

}  // namespace wb::ui
