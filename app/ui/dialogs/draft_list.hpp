// The drafts that a tab offers while it has nothing else to show.
#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

#include "text/text.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {

// Returns the one that was clicked, or an empty path.
inline std::filesystem::path draw_draft_list(const std::vector<std::filesystem::path>& drafts) {
    constexpr size_t kMaxListed = 8;
    std::filesystem::path clicked;
    if (!drafts.empty()) heading(tr("WORK THAT YOU DID NOT SAVE"));
    for (size_t i = 0; i < std::min(drafts.size(), kMaxListed); ++i)
        if (menu_row(drafts[i].stem())) clicked = drafts[i];
    return clicked;
}

}  // namespace wb::ui
