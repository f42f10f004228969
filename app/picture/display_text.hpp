// What a display shows, in one sentence and a line beneath it.
#pragma once

#include "view/display.hpp"

namespace wb::picture {

struct DisplayText {
    std::string headline, detail;  // either may be empty, and the first may have emphasis
    bool invites_click = false;    // the second does only that, which a file has no use for
};

// Of a display that has a memory view.
DisplayText text_of(const view::Display& display);

// Where the rounds last write the pinned cell.
std::optional<replay::Rounds::Place> pinned_place(const view::Display& display);

}  // namespace wb::picture
