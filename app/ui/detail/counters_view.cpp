#include "ui/detail/counters_view.hpp"

#include <algorithm>
#include <utility>

#include "text/text.hpp"
#include "ui/detail/warp_pictures.hpp"
#include "ui/explore/replay_status.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

constexpr double kPictureEms = 12;

bool chip(const picture::CounterPicture& counter, bool on, float left) {
    const std::string label = counter.counter();
    const float width = pill_width(label) - em(0.3);
    beside_if_room(width);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left));
    const HitArea t = hit_area(counter.plain_counter(), {width, em(1.35)});
    ImGui::GetWindowDrawList()->AddRectFilled(t.box.Min, t.box.Max,
                                              on          ? theme().accent_fill
                                              : t.hovered ? theme().control_hover
                                                          : theme().control,
                                              em(0.35));
    kSmall.draw_centred(t.box.GetCenter(), counter.is_wasteful() && !on ? theme().problem : theme().text, label);
    return t.clicked;
}

}  // namespace

void CountersView::refresh(const launch::LaunchResultPointer& result, const replay::Timeline& timeline) {
    if (result == of_) return;
    const bool same_code = of_ && of_->build == result->build;
    of_ = result;
    counters_ = launch::count_by_line(of_->traced.trace, timeline);
    const auto kept = counters_.lines.find(chosen_.line);
    if (same_code && kept != counters_.lines.end() && chosen_.traffic < std::ssize(kept->second.traffic)) return;
    const std::vector<picture::CounterChoice> choices = picture::worst_first(counters_);
    chosen_ = choices.empty() ? picture::CounterChoice{} : choices.front();
    reveals_choice_ = true;
}

void CountersView::draw_totals() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = available_width() / static_cast<float>(counters_.totals.size());
    const auto too_wide = [&](const launch::Counters::Total& total) {
        return kSmall.width(total.name) > width - em(0.4);
    };
    const float second_line = std::ranges::any_of(counters_.totals, too_wide) ? em(0.95) : 0;
    for (size_t i = 0; i < counters_.totals.size(); ++i) {
        const auto& [name, value, meaning] = counters_.totals[i];
        if (i != 0) ImGui::SameLine(0, 0);
        ImGui::Dummy({width, em(pinned_ ? 3.4 : 2.5) + second_line});
        help(meaning);
        const ImVec2 at = corner + ImVec2(width * static_cast<float>(i), second_line);
        const size_t space = second_line != 0 ? name.find(' ') : std::string::npos;
        if (space != std::string::npos)
            kSmall.draw(at - ImVec2(0, second_line), theme().muted,
                        shortened(name.substr(0, space), kSmall, width - em(0.2)));
        kSmall.draw(at, theme().muted, shortened(name.substr(space + 1), kSmall, width - em(0.2)));
        kTitle.draw(at + ems(0, 1), theme().text, picture::format_total(value));
        if (!pinned_) continue;
        const double before = pinned_->totals[i].value;
        kSmall.draw(at + ems(0, 2.45),
                    value < before   ? theme().good
                    : value > before ? theme().problem
                                     : theme().muted,
                    value == before ? tr("the same")
                                    : (value < before ? "↓ " : "↑ ") + tr("was {}", picture::format_total(before)));
    }
    if (!pinned_ && rest_of_pane().GetHeight() < em(kPictureEms + 7)) return;  // the lines need the room more
    if (pill(pinned_ ? tr("Unpin") : tr("Pin this launch"), pinned_.has_value()))
        pinned_ = pinned_ ? std::nullopt : std::optional(Pinned{launch::launch_line(*of_).text(), counters_.totals});
    ImGui::SameLine();
    row_label(shortened(
        pinned_ ? tr("Compared with {}", pinned_->launch) : tr("Then change the code or the launch, and compare."),
        kSmall, available_width() - em(0.5)));
}

void CountersView::draw_line(uint32_t number, std::string_view code, const launch::LineCounters& line) {
    const Item item(number);
    const float width = std::round(available_width() * 0.45F),
                left = ImGui::GetCursorPosX() + width + ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 at = ImGui::GetCursorScreenPos() + ems(0, 0.2);
    const std::string margin = std::to_string(number);
    kCode.draw(at + ImVec2(em(1.4) - kCode.width(margin), 0), number == chosen_.line ? theme().accent : theme().muted,
               margin);
    Highlighter().draw(shortened(std::string(trimmed(code)), kCode, width - em(2)), at + ems(2, 0));
    ImGui::Dummy({width, em(1.35)});
    for (int traffic = line.activity.warps != 0 ? -1 : 0; traffic < std::ssize(line.traffic); ++traffic) {
        const picture::CounterChoice choice{number, traffic};
        if (chip({counters_, choice, of_->launch.shape}, chosen_ == choice, left)) chosen_ = choice;
    }
    if (number == chosen_.line && std::exchange(reveals_choice_, false))
        ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
}

void CountersView::draw(ExploreContext& state) {
    const auto [timeline, error] = state.book.replays.timeline();
    if (timeline) refresh(state.book.pipeline.debug_run()->of, *timeline);
    if (!of_ || !error.empty()) return draw_replay_status(state.book, error);
    draw_totals();
    const ImRect rest = rest_of_pane();
    const std::vector<std::string_view> code = lines_of(of_->build->request.source.text);
    {
        const Pane lines("lines",
                         {rest.Min, rest.Max - ems(0, rest.GetWidth() < em(36) ? kPictureEms + 1.2 : kPictureEms)},
                         theme().well, Pane::Scroll::Yes, ems(0.5, 0.5));
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.18));
        for (const auto& [number, line] : counters_.lines)
            if (number - 1 < code.size() && trimmed(code[number - 1]) != "}") draw_line(number, code[number - 1], line);
        ImGui::PopStyleVar();
    }
    if (counters_.lines.contains(chosen_.line)) draw_counter({counters_, chosen_, of_->launch.shape});
    state.current_line = chosen_.line;
}

}  // namespace wb::ui
