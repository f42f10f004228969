// The current ImGui window, as a surface for pictures.
#pragma once

#include <imgui_internal.h>

#include <span>
#include <string_view>

#include "picture/scene_renderer.hpp"
#include "ui/kit/style.hpp"

namespace wb::ui {

inline ImVec2 on_screen(picture::Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline ImRect on_screen(const picture::Box& box) {
    return {on_screen(picture::Point{box.x, box.y}), on_screen(picture::Point{box.right(), box.bottom()})};
}
inline picture::Box in_picture(const ImRect& box) { return {box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()}; }

class ImGuiSurface final : public picture::Surface {
public:
    ImGuiSurface() : Surface(ui::em()), list_(*ImGui::GetWindowDrawList()) {}

    void fill(const picture::Box& box, double rounding, Colour colour) override;
    void fill_half(const picture::Box& box, double rounding, Colour colour) override;
    void outline(const picture::Box& box, double rounding, Colour colour, double thickness, double dash) override;
    void lines(std::span<const picture::Point> ends, Colour colour, double thickness) override;
    void write(picture::Point at, picture::Anchor anchor, picture::TextStyle type, Colour colour,
               std::string_view text) override;
    double measure(picture::TextStyle type, std::string_view text) const override;

private:
    ImDrawList& list_;
};

// One cell by itself, as in a legend.
void draw_cell(const picture::CellStyle& style, const ImRect& box);

}  // namespace wb::ui
