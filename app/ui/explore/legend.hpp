// What the colours and marks of a grid mean, in as many rows as that takes.
#pragma once

#include <imgui.h>

#include <span>
#include <vector>

#include "picture/colouring.hpp"

namespace wb::ui {

class Legend {
public:
    // The entries must outlast it.
    Legend(std::span<const picture::LegendEntry> entries, float width);

    float width() const { return far_.x; }
    float extra_height() const { return far_.y; }  // beyond the first row
    void draw(ImVec2 corner) const;

private:
    std::span<const picture::LegendEntry> entries_;
    std::vector<ImVec2> places_;
    ImVec2 far_;
};

}  // namespace wb::ui
