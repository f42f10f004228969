// Where the debugger stands. Its actions are in debugger_actions.cpp.
#include "workbook/debugger.hpp"

#include "analysis/formatting.hpp"
#include "workbook/explore_state.hpp"

namespace wb::workbook {

bool Debugger::is_open() const { return state_.detail == view::DetailView::Timeline; }

view::Selection Debugger::pinned() const {
    return state_.viewer.hidden ? view::Selection{} : view::in_memory(state_.viewer.pinned, state_.viewer.memory());
}

size_t Debugger::position() const { return std::min(state_.viewer.position.value_or(0), timeline_->steps.size()); }

void Debugger::update() {
    breakpoints.follow(state_.book.config().source);
    if (!is_open()) pending_ = nullptr;
    if (!is_open() || pinned() != inputs_.pinned) writer_.reset();
    take_replays();
    // A position that came with a new launch waits for that launch's timeline.
    if (is_open() && !waiting_ && timeline_) state_.viewer.position = position();
    find_place();
    if (!pending_ || waiting_ || !timeline_) return;
    std::exchange(pending_, nullptr)();
    find_place();
}

void Debugger::take_replays() {
    const Pipeline& pipeline = state_.book.pipeline;
    view::Selection selected = pinned();
    const launch::DebugRunPointer& run = pipeline.debug_run();
    waiting_ = pipeline.busy() || !run || run->of != pipeline.last_good();
    history_.reset();
    error_.clear();
    if (selected.kind == view::Selection::Kind::Cell) {
        selected.memory.reads = state_.viewer.memory().reads && state_.viewer.memory().name == selected.memory.name;
        const auto [history, error] = state_.book.replays.history(selected.memory, selected.number);
        history_ = history;
        waiting_ |= !history && error.empty();
    }
    if (!is_open() && !(selected.kind == view::Selection::Kind::Thread && run && run->as_written)) {
        timeline_.reset();
        run_.reset();
        return;
    }
    const auto [latest, error] = state_.book.replays.timeline();
    error_ = error;
    waiting_ |= !latest && error.empty();
    if (!latest && error.empty() && run) return;
    timeline_ = latest;
    run_ = run;
}

void Debugger::find_pinned_thread() {
    const view::Selection selected = pinned();
    const launch::DebugRunPointer& run = state_.book.pipeline.debug_run();
    if (selected.kind == view::Selection::Kind::Thread && run && selected.number >= 0 &&
        selected.number < run->input.launch.shape.threads()) {
        place_.thread = static_cast<ThreadNumber>(selected.number);
        if (!is_open() && timeline_) place_.moment = before_last_line(*timeline_, run_->input.source, *place_.thread);
    }
    if (!history_ || history_->moments.empty()) return;
    // The write that is about to be made, or else the one whose value the cell holds, or else the first.
    const std::vector<replay::CellHistory::Moment>& moments = history_->moments;
    auto chosen = std::ranges::upper_bound(moments, state_.viewer.position.value_or(SIZE_MAX), {},
                                           &replay::CellHistory::Moment::position);
    if (chosen != moments.begin()) --chosen;
    if (!writer_ || history_ != inputs_.history) writer_ = chosen->thread;
    place_.thread = writer_;
    place_.moment = chosen->position;
}

// A closing brace is passed over, since the variables of its block have gone by then.
size_t before_last_line(const replay::Timeline& timeline, std::string_view source, ThreadNumber thread) {
    const std::vector<std::string_view> lines = lines_of(source);
    const auto last = timeline.steps.find_before(timeline.steps.size(), [&](const replay::Step& step) {
        return (step.arriving & step.lane_of(thread)) != 0 && step.statement <= lines.size() &&
               !trimmed(lines[step.statement - 1]).starts_with('}');
    });
    const bool is_also_first = last && !timeline.stop_before(*last, {.thread = thread});
    return last && !is_also_first ? *last : timeline.end_of(thread);
}

void Debugger::find_place() {
    Viewer& viewer = state_.viewer;
    Inputs now{timeline_, history_, pinned(), viewer.position, writer_, step_size, !breakpoints.lines().empty()};
    if (now != inputs_ || (!place_.thread && now.pinned)) {
        if (now.pinned != inputs_.pinned || now.position != inputs_.position || now.timeline != inputs_.timeline)
            remark_.clear();
        has_moved |= now.pinned != inputs_.pinned || now.position != inputs_.position || step_size != inputs_.step_size;
        place_ = {};
        if (now.pinned) find_pinned_thread();
        place_.is_pinned = place_.thread.has_value();
        if (is_open() && timeline_ && timeline_->steps.size() != 0) {
            const replay::StepLog& steps = timeline_->steps;
            const size_t at = position();
            const replay::Step& nearest = steps[stops_before() || at == 0 ? std::min(at, steps.size() - 1) : at - 1];
            if (!place_.thread)
                place_.thread = nearest.first_thread + static_cast<ThreadNumber>(std::countr_zero(nearest.lanes));
            place_.moment = at;
            if (const auto coming = stops_before() ? timeline_->next_step_of(*place_.thread, at) : std::nullopt)
                place_.marked = steps[*coming];
            else if (!stops_before() && at != 0)
                place_.marked = nearest;
            place_.can_go_on = target(1).has_value();
            place_.can_go_back = target(-1).has_value();
        }
        now.writer = writer_;
        inputs_ = std::move(now);
    }
    state_.step = stops_before() ? std::nullopt : place_.marked;
    viewer.followed_thread = stops_before() && place_.marked ? place_.thread.value_or(kNoThread) : kNoThread;
}

VariableWatch& Debugger::variables() {
    update();
    const launch::DebugRunPointer& run = state_.book.pipeline.debug_run();
    const bool is_of_old_run = timeline_ && run_ != run;
    if (place_.thread && run && !is_of_old_run && (place_.moment || !run->as_written))
        variables_.watch(state_.book.replays, run, *place_.thread, place_.moment.value_or(0), is_open());
    else if (!waiting_ || state_.viewer.hidden || !(is_open() || state_.viewer.pinned))
        variables_.clear();
    return variables_;
}

uint32_t Debugger::marked_line() const {
    return !place_.marked ? 0 : stops_before() ? place_.marked->statement : place_.marked->line;
}

std::string Debugger::caption() const {
    if (!remark_.empty()) return remark_;
    if (step_size == replay::StepSize::Breakpoint && breakpoints.lines().empty())
        return tr("There is no breakpoint yet. Click the number of a line to set one.");
    const std::optional<replay::Step>& step = place_.marked;
    const bool at_cut = timeline_->cut_short && (position() == timeline_->steps.size() || (stops_before() && !step));
    if (at_cut) return tr("Later steps are not kept.");
    if (!stops_before() && step) return timeline_->describe(*step);
    if (!stops_before())
        return run_->as_written
                   ? tr("Nothing has run yet. Press play, or step. This is one of many orders that CUDA allows.")
                   : tr("These steps follow the optimised code, so lines may be merged or out of order.");
    if (!place_.thread || (!place_.is_pinned && step_size == replay::StepSize::Breakpoint))
        return step ? timeline_->describe_coming(*step) : tr("The launch has ended.");
    const std::string who = analysis::format_thread(timeline_->shape, *place_.thread, true);
    return step ? tr("{} is about to run line {}.", who, marked_line()) : tr("{} has ended.", who);
}

}  // namespace wb::workbook
