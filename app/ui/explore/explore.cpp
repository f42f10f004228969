#include "ui/explore/explore.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/text.hpp"
#include "ui/explore/code_pane.hpp"
#include "ui/explore/findings_pane.hpp"
#include "ui/explore/inspector.hpp"
#include "ui/explore/launch_pane.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

// Each side pane's share of the width beyond that for which the layout is made.
double extra_ems(const ImRect& box) { return std::max(box.GetWidth() / em() - 80.0, 0.0) / 4; }

}  // namespace

// Through every example's launches, as one list.
void Explore::step_through_examples(int by) {
    std::vector<std::pair<const workbook::Example*, const workbook::Slide*>> all;
    for (const workbook::Example& example : workbook::examples()) {
        all.emplace_back(&example, &example.start);
        for (const workbook::Slide& next : example.next) all.emplace_back(&example, &next);
    }
    const workbook::Workbook& book = bench.book;
    if (book.example() == nullptr) return;
    const auto here = std::ranges::find(
        all, std::pair(book.example(), book.suggestion() != nullptr ? book.suggestion() : &book.example()->start));
    const auto [example, suggestion] =
        all[static_cast<size_t>(std::clamp<ptrdiff_t>(here - all.begin() + by, 0, std::ssize(all) - 1))];
    bench.follow(*example, *suggestion);
}

bool Explore::step(int by) {
    if (bench.list.empty()) {
        step_through_examples(by);
        return true;
    }
    const size_t next = bench.at + static_cast<size_t>(by);
    const bool has_next = next < bench.list.size();
    const bool reveals = by > 0 && bench.viewer.hidden && !(has_next && bench.list[next].setup == bench.book.setup());
    if (reveals)
        bench.hide(false);
    else if (has_next)
        bench.go_to_slide(next);
    return reveals || has_next;
}

void Explore::take_keys(bool presenting) {
    workbook::Workbook& book = bench.book;
    if (repeated(ImGuiMod_Ctrl | ImGuiKey_Z)) book.undo();
    if (repeated(ImGuiMod_Ctrl | ImGuiKey_Y) || repeated(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z)) book.redo();
    if (pressed(ImGuiKey_H)) bench.hide(!bench.viewer.hidden);
    if (pressed(ImGuiKey_K) && !bench.in_lesson && !book.setup().captured) {
        const std::vector<workbook::Example>& all = workbook::examples();
        const workbook::Example& next =
            book.example() == nullptr || book.example() == &all.back() ? all.front() : *(book.example() + 1);
        bench.follow(next, next.start);
    }
    if (pressed(ImGuiKey_W)) (presenting ? projects_code : bench.wide_code) ^= true;
    if (pressed(ImGuiKey_Escape) && !std::exchange(bench.viewer.pinned, {})) bench.go_to(Depth::None);
    dimensions.take_keys(book, !presenting);
    stage.take_keys(bench);
}

// The findings take the height that they need, and the inspector has the rest. While it is in use they fold to leave
// it the most that it has needed, so that they hold still as the pointer goes from cell to cell.
void Explore::draw_details(const ImRect& box) {
    const bool inspecting = static_cast<bool>(bench.viewer.highlight().focus);
    const float footer = box.Max.y - em(6), height = footer - box.Min.y;
    if (!inspecting) inspector_height_ = 0;
    const float most = inspecting ? std::max(height - std::max(em(18.7), inspector_height_), 0.4F * height) : height,
                gap = em(inspecting ? 0.1 : 0.5);
    const float line = std::round(box.Min.y + std::min(findings_height_, most));
    {
        const Pane pane("findings", {box.Min, {box.Max.x, line}}, theme().panel, scroll_if(findings_height_ > most));
        draw_findings(bench, inspecting ? most - gap : FLT_MAX);
        findings_height_ = std::max(ImGui::GetCursorPosY() + gap, 1.0F);
    }
    {
        const Pane pane("inspector", {box.Min.x, line, box.Max.x, footer}, theme().panel, Pane::Scroll::Yes,
                        ems(1, 0.3));
        if (inspecting || footer - line >= em(8)) draw_inspector(bench);
        inspector_height_ =
            std::max(inspector_height_, ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + em(0.3));
    }
    const Pane pane("depths", {{box.Min.x, footer}, box.Max}, theme().panel, Pane::Scroll::No, ems(1, 0.4));
    Depths::draw_choices(bench);
}

void Explore::draw(const ImRect& box, const std::function<void()>& draw_left) {
    const Speaking speaking(bench.book.setup().source.dialect());
    double& left_ems = bench.wide_code ? wide_ems_ : left_ems_;
    const ThreePanes panes(box, {left_ems + extra_ems(box), right_ems_ + extra_ems(box)}, {18, 14}, 28);
    {
        const Pane pane("launch", panes.left, theme().panel);
        draw_left();
    }
    stage.draw(bench, panes.middle, false);
    draw_details(panes.right);
    panes.draw_dividers(left_ems, right_ems_);
}

void Explore::draw(const ImRect& box) {
    draw(box, [this] { draw_launch_pane(bench, dimensions); });
}

// The code has the room that the launch, and what there is to say about it, leave.
void Explore::draw_workplace(const ImRect& box) {
    const float footer = box.Max.y - em(2.5);
    const bool has_findings =
        !bench.viewer.hidden &&
        (!bench.book.results.outcome() || !bench.book.results.outcome()->ran() ||
         !bench.book.results.findings().empty() || !bench.book.results.outcome()->traced.trace.output.empty());
    float line = footer - em(has_findings ? 10 : 7);
    {
        const Pane pane("workplace", {box.Min, {box.Max.x, footer}}, theme().panel, Pane::Scroll::No);
        draw_launch(bench, dimensions, true);
        draw_code_heading(bench);
        const float top = ImGui::GetCursorScreenPos().y,
                    wanted =
                        Editor::height_for(std::max<size_t>(lines_of(bench.book.setup().source.text).size() + 1, 5));
        line = std::min(line, top + wanted + em(0.3));
        draw_code(bench, std::max(line - top - em(0.3), em(3)));
        const Pane details("details", {box.Min.x, line, box.Max.x, footer}, theme().panel, Pane::Scroll::Yes,
                           ems(1, 0.4));
        if (has_findings && !bench.viewer.hovered)
            draw_findings(bench, bench.viewer.highlight().focus ? 0 : footer - line - em(0.4));
        if (!has_findings || bench.viewer.highlight().focus) draw_inspector(bench);
    }
    const Pane pane("depths", {{box.Min.x, footer}, box.Max}, theme().panel, Pane::Scroll::No, ems(1, 0.4));
    if (!bench.viewer.hidden) Depths::draw_choices_in_a_row(bench);
}

void Explore::draw_beside(const ImRect& box, const std::function<void(const ImRect&)>& draw_text) {
    const Speaking speaking(bench.book.setup().source.dialect());
    const double extra = extra_ems(box), wider = bench.wide_code ? 9 : 0;
    const ThreePanes panes(box, {text_ems_ + extra, workplace_ems_ + extra + wider}, {16, 20}, 24, true);
    draw_text(panes.left);
    bench.book.update();
    stage.draw(bench, panes.middle, false);
    draw_workplace(panes.right);
    panes.draw_dividers(text_ems_, workplace_ems_);
}

void Explore::present(const ImRect& box) {
    constexpr std::chrono::milliseconds kHalfAFrame{8};
    const Speaking speaking(bench.book.setup().source.dialect());
    const Pane pane("present", box, theme().background, Pane::Scroll::No, ems(1.2, 0.6));
    dimensions.draw_strip(bench.book);
    bench.book.update(kHalfAFrame);
    if (bench.book.results.outcome()) draw_launch_line(bench.book.results, Size::Body);
    const float top = ImGui::GetCursorScreenPos().y - em(0.3),
                code = projects_code ? std::min(em(26), box.GetWidth() / 2) : 0;
    stage.draw(bench, {box.Min.x, top, box.Max.x - code, box.Max.y}, true);
    if (!projects_code) return;
    const Pane side("projected code", {box.Max.x - code, top, box.Max.x, box.Max.y}, theme().background,
                    Pane::Scroll::No, ems(0.6, 0.6));
    draw_code(bench, ImGui::GetContentRegionAvail().y);
}

}  // namespace wb::ui
