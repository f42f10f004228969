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

std::string to_text(double value) {
    return value == std::floor(value) ? format_count(static_cast<uint64_t>(value)) : fmt::format("{}", value);
}

// A pill that also says, by a sign as well as a colour, whether there is something to gain.
bool chip(const std::string& text, bool wasteful, bool on, float left) {
    const std::string label = wasteful ? "▲ " + text : text;
    const float width = pill_width(label) - em(0.3);
    beside_if_room(width);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left));
    const HitArea t = hit_area(text, {width, em(1.35)});
    ImGui::GetWindowDrawList()->AddRectFilled(t.box.Min, t.box.Max,
                                              on          ? theme().accent_fill
                                              : t.hovered ? theme().control_hover
                                                          : theme().control,
                                              em(0.35));
    kSmall.draw_centred(t.box.GetCenter(), wasteful && !on ? theme().problem : theme().text, label);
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
    // Start on the request that wastes most, or else on a divergent line.
    uint64_t worst = 0;
    chosen_ = {};
    reveals_choice_ = true;
    const auto consider = [&](uint64_t badness, Choice choice) {
        if (badness > worst) chosen_ = choice;
        worst = std::max(worst, badness);
    };
    for (const auto& [number, line] : counters_.lines) {
        consider(line.activity.divergent != 0 ? 3 : 1, {number});
        for (size_t i = 0; i < line.traffic.size(); ++i)
            consider(launch::is_wasteful(line.traffic[i]) ? 4 + line.traffic[i].worst.cost : 2,
                     {number, static_cast<int>(i)});
    }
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
        kTitle.draw(at + ems(0, 1), theme().text, to_text(value));
        if (!pinned_) continue;
        const double before = pinned_->totals[i].value;
        kSmall.draw(at + ems(0, 2.45),
                    value < before   ? theme().good
                    : value > before ? theme().problem
                                     : theme().muted,
                    value == before ? tr("the same") : (value < before ? "↓ " : "↑ ") + tr("was {}", to_text(before)));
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
    if (line.activity.warps != 0 &&
        chip(launch::describe(line.activity), line.activity.divergent != 0, chosen_ == Choice{number}, left))
        chosen_ = {number};
    for (size_t i = 0; i < line.traffic.size(); ++i) {
        const Choice choice{number, static_cast<int>(i)};
        if (chip(launch::describe(line.traffic[i]), launch::is_wasteful(line.traffic[i]), chosen_ == choice, left))
            chosen_ = choice;
    }
    if (number == chosen_.line && std::exchange(reveals_choice_, false))
        ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
}

void CountersView::draw_picture() const {
    const auto found = counters_.lines.find(chosen_.line);
    if (found == counters_.lines.end()) return;
    if (chosen_.traffic < 0) {
        const replay::LineActivity& activity = found->second.activity;
        heading(tr("THE LANES OF ONE WARP ON LINE {}", chosen_.line));
        draw_lanes(of_->launch.shape, activity.sparsest, em(1.6));
        return prose(
            activity.divergent == 0
                ? tr("Every warp that runs this line runs it with all its lanes.")
                : tr("A warp gets one instruction at a time. When its lanes take different branches it **diverges**: "
                     "the hollow lanes wait while the filled ones work."),
            kSmall);
    }
    const LineTraffic& traffic = found->second.traffic[static_cast<size_t>(chosen_.traffic)];
    const RequestSample& worst = traffic.worst;
    if (traffic.space == Space::Shared) {
        heading(tr("LANES TO BANKS · THE WORST REQUEST ON LINE {}", chosen_.line));
        draw_banks(worst);
        prose(tr("Shared memory has 32 banks, and each gives one 4-byte word at a time. ") +
                  (worst.size > 4 ? tr("Accesses this wide are served a part of the warp at a time. ") : "") +
                  (worst.cost == 0
                       ? tr("These lanes do not get in each other's way.")
                       : tr_count(worst.cost, "Lanes that want different words of one bank queue: **{} extra turn**.",
                                  "Lanes that want different words of one bank queue: **{} extra turns**.")),
              kSmall);
        return;
    }
    heading(tr("LANES TO SECTORS · THE WORST REQUEST ON LINE {}", chosen_.line));
    draw_sectors(worst);
    prose(tr("Global memory moves in sectors of 32 bytes, and the hatched bytes are not wanted. ") +
              (launch::is_wasteful(traffic)
                   ? tr("This warp needs **{} sectors, where {} would do**.", worst.cost, launch::fewest_sectors(worst))
                   : tr("This warp needs {}, the fewest possible: it is coalesced.", worst.cost)),
          kSmall);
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
    draw_picture();
    state.current_line = chosen_.line;
}

}  // namespace wb::ui
