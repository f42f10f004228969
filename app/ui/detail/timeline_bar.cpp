#include "ui/detail/timeline_bar.hpp"

#include "text/text.hpp"
#include "ui/detail/warp_pictures.hpp"
#include "ui/explore/replay_status.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using replay::StepSize;

void shuffle(workbook::Workbook& book, int64_t seed, workbook::Gesture gesture = workbook::kNoGesture) {
    book.change(
        [&](launch::LaunchConfig& next) {
            next.seed = static_cast<uint32_t>(std::clamp<int64_t>(seed, 0, UINT32_MAX));
        },
        gesture);
}

}  // namespace

float TimelineBar::height() { return em(7.5); }

void TimelineBar::move(ExploreContext& state, int direction) {
    if (!timeline_) return;
    const size_t position = std::min(state.viewer.position.value_or(0), timeline_->steps.size());
    state.viewer.position =
        direction > 0 ? timeline_->next(position, step_size_) : timeline_->previous(position, step_size_);
    moved_at_ = ImGui::GetTime();
}

void TimelineBar::play(ExploreContext& state) {
    playing_ ^= true;
    if (playing_ && timeline_ && state.viewer.position >= timeline_->steps.size()) state.viewer.position = 0;
}

void TimelineBar::handle_keys(ExploreContext& state) {
    if (pressed(ImGuiKey_S)) shuffle(state.book, int64_t{state.book.config().seed} + 1);
    if (pressed(ImGuiMod_Shift | ImGuiKey_S)) shuffle(state.book, 0);
    if (state.detail != DetailView::Timeline) {
        playing_ = false;
        return;
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Space, false)) play(state);
    if (repeated(ImGuiKey_Period)) move(state, 1);
    if (repeated(ImGuiKey_Comma)) move(state, -1);
    if (pressed(ImGuiKey_U)) step_size_ = static_cast<StepSize>(static_cast<int>(step_size_) % 4 + 1);
}

void TimelineBar::draw_transport(ExploreContext& state) {
    const size_t steps = timeline_->steps.size(), position = std::min(*state.viewer.position, steps);
    if (icon_button(Icon::StepBack, tr("Step back"), position > 0, ",")) move(state, -1);
    ImGui::SameLine(0, 0);
    if (icon_button(playing_ ? Icon::Pause : Icon::Play, playing_ ? tr("Pause") : tr("Play"), true, tr("Space")))
        play(state);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::StepOn, tr("Step on"), position < steps, ".")) move(state, 1);
    ImGui::SameLine();
    const auto count = [&](size_t done) { return tr("{} of {}", format_count(done), format_count(steps)); };
    if (const auto dragged =
            scrubber(tr("Scrub"), position, steps, available_width() - kSmall.width(count(steps)) - em(1))) {
        state.viewer.position = dragged;
        playing_ = false;
    }
    ImGui::SameLine();
    row_label(count(position));

    row_label(tr("Step by"));
    const std::array step_sizes = {
        std::pair(tr("line"), tr("One warp runs one line of the code.")),
        std::pair(tr("warp"), tr("One warp runs until it ends or has to wait.")),
        std::pair(tr("barrier"), tr("A block runs until all its threads have reached a __syncthreads().")),
        std::pair(tr("block"), tr("One block runs to its end."))};
    for (size_t i = 0; i < step_sizes.size(); ++i)
        if (next_pill(step_sizes[i].first, step_size_ == static_cast<StepSize>(i + 1), step_sizes[i].second))
            step_size_ = static_cast<StepSize>(i + 1);
    const std::string label = tr("Shuffle");
    to_right(kSmall.width(label) + em(4.7));
    row_label(label);
    help(tr(
        "CUDA promises no order of blocks or warps. Each number is another legal order, and 0 is the plain one (S)."));
    ImGui::SameLine();
    if (const auto change =
            seed_.draw(tr("Seed"), state.book.config().seed, em(4.2), theme().text, false, {0, pill_height()}))
        shuffle(state.book, change->value, change->gesture);
}

void TimelineBar::draw(ExploreContext& state, const ImRect& box) {
    constexpr double kSecondsAStep = 0.28;
    const Pane pane("timeline", box, theme().panel, Pane::Scroll::No, ems(1.2, 0.4));
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.22));
    const auto [latest, error] = state.book.replays.timeline();
    if (latest || !error.empty() || !state.book.pipeline.debug_run()) timeline_ = latest;
    if (latest && state.step_to_find) {
        const ThreadAccess actor = *std::exchange(state.step_to_find, std::nullopt);
        state.viewer.position = latest->find(actor.thread, actor.line).value_or(latest->steps.size());
    }
    if (timeline_) {
        const size_t steps = timeline_->steps.size();
        playing_ = playing_ && state.viewer.position < steps;
        if (playing_ && !state.book.replays.busy() && ImGui::GetTime() - moved_at_ > kSecondsAStep) move(state, 1);
        if (playing_) state.backend.wake();
        // A position that came with a new launch waits for that launch's timeline.
        const bool current = latest && !state.book.pipeline.busy() &&
                             state.book.pipeline.debug_run()->of == state.book.pipeline.last_good();
        state.viewer.position = std::min(state.viewer.position.value_or(0), current ? steps : SIZE_MAX);
        draw_transport(state);
        const size_t position = std::min(*state.viewer.position, steps);
        const auto step = position == 0 ? std::nullopt : std::optional(timeline_->steps[position - 1]);
        if (std::exchange(state.step, step) != step && step) state.editor.reveal(step->line);
        draw_lanes(timeline_->shape, step.value_or(replay::Step{0}), em(1.1));
        if (!step) {
            note(state.book.pipeline.debug_run()->as_written
                     ? tr("Nothing has run yet. Press play, or step. This is one of many orders that CUDA allows.")
                     : tr("These steps follow the optimised code, so lines may be merged or out of order."));
        } else {
            state.current_line = step->line;
            verbatim(timeline_->describe(*step) +
                         (position == steps && timeline_->cut_short ? tr(" Later steps are not kept.") : ""),
                     kSmall);
        }
    } else {
        draw_replay_status(state.book, error);
    }
    ImGui::PopStyleVar();
}

}  // namespace wb::ui
