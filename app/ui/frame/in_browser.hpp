// The wording that differs in a browser, whose files are only uploads and downloads.
#pragma once

#include "text/text.hpp"
#include "ui/backend/backend.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {

inline bool in_browser(const Backend& backend) { return !backend.site_address().empty(); }

inline std::string saved_message(const Backend& backend, const std::filesystem::path& file) {
    return in_browser(backend) ? tr("{} is in your browser's downloads.", file.filename().string())
                               : tr("Saved {}.", file.string());
}

// Of a key that a browser keeps for itself.
inline std::string desktop_key(const Backend& backend, std::string name) {
    return in_browser(backend) ? "" : with_key_names(std::move(name));
}

}  // namespace wb::ui
