// What an editor's caller adds to the text, anew in each frame. Lines count from 1.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "ui/editor/culprit.hpp"
#include "ui/kit/style.hpp"

namespace wb::ui {

struct Underline {
    Culprit culprit;
    Colour ink = picture::kClear;
    std::string note;  // shown when the pointer rests on the word
};

struct LineMark {
    Colour tint = picture::kClear, ink = picture::kClear;
    std::string note;  // shown when the pointer rests on the line
    std::vector<Underline> underlines;
};

// For a view of a running kernel.
struct EditorExtras {
    std::optional<std::set<uint32_t>> breakpoints;  // with these, even none, the gutter can be clicked
    std::map<uint32_t, std::string> remarks;        // after the ends of lines, and shortened to the room there
    // A tooltip for the name under the pointer, or nothing. A member comes with what it belongs to: "threadIdx.x".
    std::function<std::string(std::string_view name, uint32_t line)> describe;
    // Draws `menu_row`s at the top of the context menu, which was opened on `line`.
    std::function<void(uint32_t line)> menu;
};

}  // namespace wb::ui
