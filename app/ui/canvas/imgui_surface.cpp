#include "ui/canvas/imgui_surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wb::ui {
namespace {

using picture::Box;
using picture::Point;

float narrow(double value) { return static_cast<float>(value); }
ImFont* font_of(picture::TextStyle type) { return Font{.face = type.face}.handle(); }

}  // namespace

void ImGuiSurface::fill(const Box& box, double rounding, Colour colour) {
    const ImRect rect = on_screen(box);
    list_.AddRectFilled(rect.Min, rect.Max, colour, narrow(rounding));
}

void ImGuiSurface::fill_half(const Box& box, double rounding, Colour colour) {
    const double cut = 0.3 * rounding;
    list_.PathArcToFast(on_screen(Point{box.x + rounding, box.y + rounding}), narrow(rounding), 6, 9);
    for (const Point corner : {Point{box.right() - rounding, box.y}, Point{box.right() - cut, box.y + cut},
                               Point{box.x + cut, box.bottom() - cut}, Point{box.x, box.bottom() - rounding}})
        list_.PathLineTo(on_screen(corner));
    list_.PathFillConvex(colour);
}

// ImGui has no dashes. Each side gets a whole number of them, so that the corners stay open.
void ImGuiSurface::outline(const Box& box, double rounding, Colour colour, double thickness, double dash) {
    if (dash == 0) {
        const ImRect rect = on_screen(box.inset(-0.5));  // which AddRect takes off again
        return list_.AddRect(rect.Min, rect.Max, colour, narrow(rounding), ImDrawFlags_None, narrow(thickness));
    }
    const auto side = [&](Point from, double across, double down) {
        const int dashes = std::clamp(static_cast<int>((across + down) / (1.7 * dash)), 1, 24);
        const auto at = [&](double part) {
            return Point{from.x + across * part / dashes, from.y + down * part / dashes};
        };
        for (int i = 0; i < dashes; ++i) lines(std::array{at(i + 0.18), at(i + 0.82)}, colour, thickness);
    };
    side({box.x, box.y}, box.width, 0);
    side({box.x, box.bottom()}, box.width, 0);
    side({box.x, box.y}, 0, box.height);
    side({box.right(), box.y}, 0, box.height);
}

void ImGuiSurface::lines(std::span<const Point> ends, Colour colour, double thickness) {
    const ImVec2 half(0.5F, 0.5F);  // which AddLine adds again
    for (size_t i = 0; i + 1 < ends.size(); i += 2)
        list_.AddLine(on_screen(ends[i]) - half, on_screen(ends[i + 1]) - half, colour, narrow(thickness));
}

void ImGuiSurface::write(Point at, picture::Anchor anchor, picture::TextStyle type, Colour colour,
                         std::string_view text) {
    if (anchor != picture::Anchor::Start) at.x -= measure(type, text) / (anchor == picture::Anchor::Middle ? 2 : 1);
    list_.AddText(font_of(type), narrow(type.height),
                  on_screen(Point{std::round(at.x), std::round(at.y - type.height / 2)}), colour, text.data(),
                  text.data() + text.size());
}

double ImGuiSurface::measure(picture::TextStyle type, std::string_view text) const {
    return font_of(type)->CalcTextSizeA(narrow(type.height), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

void draw_cell(const picture::CellStyle& style, const ImRect& box) {
    ImGuiSurface screen;
    picture::SceneRenderer(screen, theme()).draw_cell(style, in_picture(box));
}

}  // namespace wb::ui
