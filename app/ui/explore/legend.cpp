#include "ui/explore/legend.hpp"

#include "ui/canvas/imgui_surface.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {
namespace {

ImVec2 swatch() { return ems(0.95, 0.85); }
float text_offset(const picture::LegendEntry& entry) {
    return (swatch().x + hairline()) * static_cast<float>(entry.swatches.size()) + em(0.3);
}

}  // namespace

Legend::Legend(std::span<const picture::LegendEntry> entries, float width) : entries_(entries) {
    ImVec2 pen;
    for (const picture::LegendEntry& entry : entries) {
        const float needed = text_offset(entry) + kSmall.width(entry.text);
        if (pen.x > 0 && pen.x + needed > width) pen = {0, pen.y + kSmall.height() + em(0.25)};
        places_.push_back(pen);
        far_ = ImMax(far_, pen + ImVec2(needed, 0));
        pen.x += needed + em(0.9);
    }
}

void Legend::draw(ImVec2 corner) const {
    for (size_t i = 0; i < entries_.size(); ++i) {
        const picture::LegendEntry& entry = entries_[i];
        const ImVec2 start = corner + places_[i], text = start + ImVec2(text_offset(entry), 0);
        ImVec2 at = ImFloor(start + ImVec2(0, (kSmall.height() - swatch().y) / 2));
        for (const picture::CellStyle& style : entry.swatches) {
            draw_cell(style, {at, at + swatch()});
            at.x += swatch().x + hairline();
        }
        kSmall.draw(text, theme().muted, entry.text);
        control_boxes().try_emplace(entry.text, start, text + ImVec2(kSmall.width(entry.text), kSmall.height()));
    }
}

}  // namespace wb::ui
