#include "ui/explore/legend.hpp"

#include "ui/canvas/screen.hpp"

namespace wb::ui {

void draw_legend(std::span<const picture::LegendEntry> entries, const ImRect& row, Align align) {
    const ImVec2 swatch = ems(0.95, 0.85);
    const float gap = em(0.9);
    const auto width_of = [&](const picture::LegendEntry& entry) {
        return (swatch.x + hairline()) * static_cast<float>(entry.swatches.size()) + em(0.3) +
               kSmall.width(entry.text) + gap;
    };
    float width = -gap;
    for (const picture::LegendEntry& entry : entries) width += width_of(entry);
    for (; !entries.empty() && width > row.GetWidth(); entries = entries.subspan(1)) width -= width_of(entries.front());

    float left = align == Align::Left ? row.Min.x : row.Max.x - width;
    for (const picture::LegendEntry& entry : entries) {
        ImVec2 at = ImFloor(ImVec2(left, row.Min.y + (kSmall.height() - swatch.y) / 2));
        for (const picture::Look& look : entry.swatches) {
            draw_look(look, {at, at + swatch});
            at.x += swatch.x + hairline();
        }
        kSmall.draw({at.x + em(0.3), row.Min.y}, theme().muted, entry.text);
        left += width_of(entry);
    }
}

}  // namespace wb::ui
