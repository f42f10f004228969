#include "ui/frame/engine_badge.hpp"

#include "compile/choice.hpp"
#include "text/text.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {
namespace {

bool shows_gpu(const ExploreContext& state) {
    return state.viewer.memory_view() && state.viewer.memory_view()->from_gpu();
}

bool is_from_clang(const ExploreContext& state) {
    const launch::LaunchResultPointer& result = state.book.pipeline.result();
    const launch::BuildPointer build = result ? result->build : nullptr;
    if (build && build->request.source.is_opencl()) return true;
    return build && build->module ? compile::is_translated(build->module->text) : compile::is_clang_chosen();
}

std::string label_of(const ExploreContext& state) {
    const auto& device = state.book.pipeline.device();
    const std::string engine =
        device && shows_gpu(state) ? tr("Run on the {}", device->name) : tr("Simulated on this CPU");
    return is_from_clang(state) ? engine + " · clang" : engine;
}

void draw_choice(ExploreContext& state) {
    const auto& device = state.book.pipeline.device();
    prose(is_from_clang(state) ? tr("The compiler clang translates the kernel, and Warpbook's CPU engine carries out "
                                    "the result, warp by warp. "
                                    "It counts what happens, but cannot tell how fast a GPU would be.")
                               : tr("NVIDIA's compiler translates the kernel, and Warpbook's CPU engine carries out "
                                    "the result, warp by warp. "
                                    "It counts what happens, but cannot tell how fast a GPU would be."),
          kSmall);
    if (!device) return note(tr("Looking for a GPU…"));
    if (!device->usable()) {
        heading(tr("WHY NOT A GPU"));
        return verbatim(device->why_not, kSmall);
    }
    note(tr("Every launch also runs on the GPU. The checks always come from the CPU engine."));
    heading(tr("SHOW THE PICTURE FROM"));
    if (menu_row(tr("The CPU engine"), !state.viewer.wants_gpu())) state.viewer.show_gpu(false);
    if (menu_row(device->name, state.viewer.wants_gpu())) state.viewer.show_gpu(true);
}

}  // namespace

float engine_badge_width(const ExploreContext& state) { return kSmall.width(label_of(state)) + em(3.1); }

void draw_engine_badge(ExploreContext& state) {
    const HitArea t = hit_area(tr("Engine"), {engine_badge_width(state), pill_height()});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = t.box.GetCenter().y;
    list.AddRectFilled(t.box.Min, t.box.Max, t.hovered ? theme().control_hover : theme().control, pill_height());
    const ImVec2 dot(t.box.Min.x + em(0.85), middle);
    // Hollow while a result is on its way.
    if (state.book.pipeline.busy())
        list.AddCircle(dot, em(0.25), theme().block, 0, 1.5F * hairline());
    else
        list.AddCircleFilled(dot, em(0.25), shows_gpu(state) ? theme().good : theme().accent);
    kSmall.draw({t.box.Min.x + em(1.45), middle - kSmall.height() / 2}, theme().text, label_of(state));
    draw_icon(Icon::Down, {t.box.Max.x - em(0.9), middle}, theme().muted);
    if (!begin_popup("engine", t.clicked, em(20))) return;
    draw_choice(state);
    ImGui::EndPopup();
}

}  // namespace wb::ui
