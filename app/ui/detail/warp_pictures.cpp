#include "ui/detail/warp_pictures.hpp"

#include "picture/warp_painter.hpp"
#include "text/text.hpp"
#include "ui/canvas/imgui_surface.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

picture::Box next_strip(float height) {
    ImGui::Dummy({available_width(), height});
    return in_picture({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

void explain_lanes() { help(tr("The lanes of the warp. Filled ones run this line; the others wait, or have ended.")); }

}  // namespace

void draw_lanes(const Shape& shape, const replay::Step& step, float height) {
    ImGuiSurface screen;
    picture::WarpPainter(screen, theme()).draw_lanes(next_strip(height), shape, step);
    explain_lanes();
}

void draw_counter(const picture::CounterPicture& counter) {
    heading(counter.heading());
    ImGuiSurface screen;
    counter.draw(screen, theme(), next_strip(em(counter.height_in_ems())));
    if (!counter.is_request()) explain_lanes();
    prose(counter.explanation(), kSmall);
}

}  // namespace wb::ui
