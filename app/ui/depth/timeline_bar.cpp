#include "ui/depth/timeline_bar.hpp"

#include "text/text.hpp"
#include "ui/depth/warp_pictures.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using replay::Stride;

void shuffle(workbook::Workbook& book, int64_t seed, workbook::Gesture gesture = workbook::kNoGesture) {
    book.change(
        [&](workbook::Setup& next) { next.seed = static_cast<uint32_t>(std::clamp<int64_t>(seed, 0, UINT32_MAX)); },
        gesture);
}

}  // namespace

float TimelineBar::height() { return em(7.5); }

void TimelineBar::move(Bench& bench, int direction) {
    if (!timeline_) return;
    const size_t position = std::min(bench.viewer.position.value_or(0), timeline_->steps.size());
    bench.viewer.position = direction > 0 ? timeline_->next(position, stride_) : timeline_->previous(position, stride_);
    moved_at_ = ImGui::GetTime();
}

void TimelineBar::play(Bench& bench) {
    playing_ ^= true;
    if (playing_ && timeline_ && bench.viewer.position >= timeline_->steps.size()) bench.viewer.position = 0;
}

void TimelineBar::take_keys(Bench& bench) {
    if (pressed(ImGuiKey_S)) shuffle(bench.book, int64_t{bench.book.setup().seed} + 1);
    if (pressed(ImGuiMod_Shift | ImGuiKey_S)) shuffle(bench.book, 0);
    if (bench.depth != Depth::Timeline) {
        playing_ = false;
        return;
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Space, false)) play(bench);
    if (repeated(ImGuiKey_Period)) move(bench, 1);
    if (repeated(ImGuiKey_Comma)) move(bench, -1);
    if (pressed(ImGuiKey_U)) stride_ = static_cast<Stride>((static_cast<int>(stride_) + 1) % 4);
}

void TimelineBar::draw_transport(Bench& bench) {
    const size_t steps = timeline_->steps.size(), position = std::min(*bench.viewer.position, steps);
    if (icon_button(Icon::StepBack, tr("Step back"), position > 0, ",")) move(bench, -1);
    ImGui::SameLine(0, 0);
    if (icon_button(playing_ ? Icon::Pause : Icon::Play, playing_ ? tr("Pause") : tr("Play"), true, tr("Space")))
        play(bench);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::StepOn, tr("Step on"), position < steps, ".")) move(bench, 1);
    ImGui::SameLine();
    const auto count = [&](size_t done) { return tr("{} of {}", grouped(done), grouped(steps)); };
    if (const auto dragged = scrubber(tr("Scrub"), position, steps, room() - kSmall.width(count(steps)) - em(1))) {
        bench.viewer.position = dragged;
        playing_ = false;
    }
    ImGui::SameLine();
    row_label(count(position));

    row_label(tr("Step by"));
    const std::array strides = {
        std::pair(tr("line"), tr("One warp runs one line of the code.")),
        std::pair(tr("warp"), tr("One warp runs until it ends or has to wait.")),
        std::pair(tr("barrier"), tr("A block runs until all its threads have reached a __syncthreads().")),
        std::pair(tr("block"), tr("One block runs to its end."))};
    for (size_t i = 0; i < strides.size(); ++i)
        if (next_pill(strides[i].first, stride_ == static_cast<Stride>(i), strides[i].second))
            stride_ = static_cast<Stride>(i);
    const std::string label = tr("Shuffle");
    to_right(kSmall.width(label) + em(4.7));
    row_label(label);
    help(tr(
        "CUDA promises no order of blocks or warps. Each number is another legal order, and 0 is the plain one (S)."));
    ImGui::SameLine();
    if (const auto change =
            seed_.draw(tr("Seed"), bench.book.setup().seed, em(4.2), theme().text, false, {0, pill_height()}))
        shuffle(bench.book, change->value, change->gesture);
}

void TimelineBar::draw(Bench& bench, const ImRect& box) {
    constexpr double kSecondsAStep = 0.28;
    const Pane pane("timeline", box, theme().panel, Pane::Scroll::No, ems(1.2, 0.4));
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.22));
    const auto latest = bench.book.study.timeline();
    if (latest || !bench.book.results.review()) timeline_ = latest;
    if (latest && bench.step_to_find) {
        const Actor actor = *std::exchange(bench.step_to_find, std::nullopt);
        bench.viewer.position = latest->find(actor.thread, actor.line).value_or(latest->steps.size());
    }
    if (timeline_) {
        const size_t steps = timeline_->steps.size();
        playing_ = playing_ && bench.viewer.position < steps;
        if (playing_ && !bench.book.study.busy() && ImGui::GetTime() - moved_at_ > kSecondsAStep) move(bench, 1);
        if (playing_) bench.shell.wake();
        // A position that came with a new launch waits for that launch's timeline.
        const bool current =
            latest && !bench.book.results.busy() && bench.book.results.review()->of == bench.book.results.last_good();
        bench.viewer.position = std::min(bench.viewer.position.value_or(0), current ? steps : SIZE_MAX);
        draw_transport(bench);
        const size_t position = std::min(*bench.viewer.position, steps);
        const auto step = position == 0 ? std::nullopt : std::optional(timeline_->steps[position - 1]);
        if (std::exchange(bench.step, step) != step && step) bench.editor.reveal(step->line);
        draw_lanes(timeline_->shape, step.value_or(replay::Step{0}), em(1.1));
        if (!step) {
            note(bench.book.results.review()->as_written
                     ? tr("Nothing has run yet. Press play, or step. This is one of many orders that CUDA allows.")
                     : tr("These steps follow the optimised code, so lines may be merged or out of order."));
        } else {
            bench.current_line = step->line;
            verbatim(timeline_->describe(*step) +
                         (position == steps && timeline_->cut_short ? tr(" Later steps are not kept.") : ""),
                     kSmall);
        }
    } else {
        note(tr("Replaying…"));
    }
    ImGui::PopStyleVar();
}

}  // namespace wb::ui
