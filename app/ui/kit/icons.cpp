#include "ui/kit/icons.hpp"

#include <imgui_internal.h>

namespace wb::ui {

void draw_icon(Icon icon, ImVec2 centre, Colour colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float mirror = icon == Icon::Left || icon == Icon::Redo || icon == Icon::StepBack ? -1 : 1;
    const auto trace = [&](std::initializer_list<ImVec2> points) {
        for (const ImVec2 point : points)
            list.PathLineTo(ImFloor(centre) + ImVec2(0.5F, 0.5F) + ImVec2(point.x * mirror, point.y) * em(0.3));
    };
    const auto stroke = [&](std::initializer_list<ImVec2> points) {
        trace(points);
        list.PathStroke(colour, ImDrawFlags_None, 1.4F * hairline());
    };
    switch (icon) {
        case Icon::Plus:
            stroke({{0, -0.9F}, {0, 0.9F}});
            [[fallthrough]];
        case Icon::Minus:
            return stroke({{-0.9F, 0}, {0.9F, 0}});
        case Icon::Down:
            return stroke({{-0.8F, -0.4F}, {0, 0.4F}, {0.8F, -0.4F}});
        case Icon::Tick:
            return stroke({{-0.9F, 0.05F}, {-0.3F, 0.7F}, {0.9F, -0.7F}});
        case Icon::Left:
        case Icon::Right:
            return stroke({{-0.4F, -0.8F}, {0.4F, 0}, {-0.4F, 0.8F}});
        case Icon::Undo:
        case Icon::Redo:
            stroke({{-0.4F, -1.2F}, {-1.1F, -0.5F}, {-0.4F, 0.2F}});
            return stroke(
                {{-1.1F, -0.5F}, {0.4F, -0.5F}, {0.9F, -0.3F}, {1.15F, 0.25F}, {0.9F, 0.8F}, {0.4F, 1}, {-0.3F, 1}});
        case Icon::Fit:
            for (const float x : {-1.0F, 1.0F})
                for (const float y : {-1.0F, 1.0F}) stroke({{x, y * 0.35F}, {x, y}, {x * 0.35F, y}});
            return;
        case Icon::Close:
            stroke({{-0.8F, -0.8F}, {0.8F, 0.8F}});
            return stroke({{0.8F, -0.8F}, {-0.8F, 0.8F}});
        case Icon::Play:
            trace({{-0.8F, -1.15F}, {1.2F, 0}, {-0.8F, 1.15F}});
            return list.PathFillConvex(colour);
        case Icon::Pause:
            stroke({{-0.5F, -1}, {-0.5F, 1}});
            return stroke({{0.5F, -1}, {0.5F, 1}});
        case Icon::StepBack:
        case Icon::StepOn:
            stroke({{-0.8F, -0.9F}, {0.2F, 0}, {-0.8F, 0.9F}});
            return stroke({{0.8F, -1}, {0.8F, 1}});
    }
}

}  // namespace wb::ui
