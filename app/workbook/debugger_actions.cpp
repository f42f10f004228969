// The debugger's moves along the timeline.
#include "analysis/formatting.hpp"
#include "replay/statements.hpp"
#include "workbook/debugger.hpp"
#include "workbook/explore_state.hpp"

namespace wb::workbook {

using replay::StepSize;

replay::Stops Debugger::stops_at(std::set<uint32_t> lines) const {
    const view::Selection& pinned = state_.viewer.pinned;
    replay::Stops stops{std::move(lines)};
    if (place_.is_pinned) stops.thread = place_.thread;
    if (pinned.kind == view::Selection::Kind::Block) stops.block = static_cast<uint32_t>(pinned.number);
    return stops;
}

// After the thread's last line comes its end, so that what that line did can be seen.
std::optional<size_t> Debugger::thread_target(int direction) const {
    const replay::Stops stops{.thread = place_.thread};
    if (direction < 0 || !place_.thread) return timeline_->stop_before(position(), stops);
    const std::optional<size_t> coming = timeline_->next_step_of(*place_.thread, position());
    if (!coming) return std::nullopt;
    const std::optional<size_t> stop = timeline_->stop_from(*coming + 1, stops);
    return stop ? stop : timeline_->end_of(*place_.thread);
}

std::optional<size_t> Debugger::target(int direction) const {
    if (step_size == StepSize::Thread) return thread_target(direction);
    const size_t at = position(), end = direction > 0 ? timeline_->steps.size() : 0;
    if (at == end || (step_size == StepSize::Breakpoint && breakpoints.lines().empty())) return std::nullopt;
    if (step_size != StepSize::Breakpoint)
        return direction > 0 ? timeline_->next(at, step_size) : timeline_->previous(at, step_size);
    const replay::Stops stops = stops_at(breakpoints.lines());
    return (direction > 0 ? timeline_->stop_from(at + 1, stops) : timeline_->stop_before(at, stops)).value_or(end);
}

void Debugger::pin(ThreadNumber thread) {
    const view::Selection wanted{view::Selection::Kind::Thread, thread};
    if (state_.viewer.pinned != wanted) state_.viewer.pin(wanted);
}

void Debugger::when_ready(std::function<void()> action) {
    if (!is_open()) state_.go_to(view::DetailView::Timeline);
    pending_ = std::move(action);
    update();
}

void Debugger::move_to(size_t position) {
    pending_ = nullptr;
    remark_.clear();
    state_.viewer.position = position;
}

bool Debugger::step(int direction) {
    update();
    if (!is_open() || !error_.empty() || !state_.book.pipeline.last_good() || (!waiting_ && !can_step(direction)))
        return false;
    when_ready([this, direction] {
        const std::optional<size_t> to = target(direction);
        if (step_size == StepSize::Thread && !place_.is_pinned && place_.thread) pin(*place_.thread);
        if (to) move_to(*to);
    });
    return true;
}

// As in other debuggers, a line without code stands for the next one of its block that has some.
uint32_t Debugger::line_with_code(uint32_t line) const {
    const replay::Statements statements(run_->input.source);
    line = statements.first_line(line);
    const std::vector<uint32_t> lines = lines_with_code(run_->input);
    const auto found = std::ranges::lower_bound(lines, line);
    const bool is_near = found != lines.end() && *found <= statements.end_of_block(line);
    return is_near && run_->as_written ? statements.first_line(*found) : line;
}

std::string Debugger::never_comes_to(uint32_t line) const {
    if (timeline_->cut_short) return tr("Line {} is not reached in the steps that are kept.", line);
    if (!timeline_->stop_from(0, {std::set{line}}))
        return run_->as_written ? tr("No thread runs line {} in this launch.", line)
                                : tr("The optimised code of this large launch does not stop at line {}.", line);
    if (place_.is_pinned && place_.thread)
        return tr("{} never runs line {}, but other threads do.",
                  analysis::format_thread(timeline_->shape, *place_.thread, true), line);
    return tr("The pinned block never runs line {}, but other blocks do.", line);
}

void Debugger::toggle_breakpoint(uint32_t line) {
    const launch::LaunchResultPointer& result = state_.book.pipeline.result();
    breakpoints.follow(state_.book.config().source);
    if (!breakpoints.toggle(line) || (result && !result->ran())) return;
    when_ready([this, line] {
        if (!breakpoints.lines().contains(line)) return;
        const uint32_t real = line_with_code(line);
        breakpoints.toggle(line);
        if (!breakpoints.lines().contains(real)) breakpoints.toggle(real);
        const replay::Stops stops = stops_at({real});
        std::optional<size_t> to = timeline_->stop_from(position(), stops);
        if (!to) to = timeline_->stop_from(0, stops);
        if (!to) {
            remark_ = never_comes_to(real);
            return;
        }
        if (step_size != StepSize::Thread || !place_.is_pinned) step_size = StepSize::Breakpoint;
        move_to(*to);
    });
}

void Debugger::go_to_breakpoint(int direction) {
    const bool from_end = direction < 0 && !is_open();
    when_ready([this, direction, from_end] {
        if (from_end) move_to(timeline_->steps.size());
        const StepSize before = std::exchange(step_size, StepSize::Breakpoint);
        const std::optional<size_t> to = target(direction);
        if (to && before == StepSize::Thread && place_.is_pinned) step_size = before;
        if (to) move_to(*to);
    });
}

void Debugger::run_to_line(uint32_t line, int direction) {
    when_ready([this, line, direction, was_open = is_open()] {
        const uint32_t real = line_with_code(line);
        const replay::Stops stops = stops_at({real});
        const std::optional<size_t> to =
            direction > 0 ? timeline_->stop_from(was_open && stops_before() ? position() + 1 : position(), stops)
                          : timeline_->stop_before(was_open ? position() : SIZE_MAX, stops);
        if (!to) {
            remark_ = !timeline_->stop_from(0, stops) ? never_comes_to(real)
                      : direction > 0                 ? tr("Line {} is not reached again after this step.", real)
                                                      : tr("Line {} was not reached before this step.", real);
            return;
        }
        const replay::Step& step = timeline_->steps[*to];
        if (!place_.is_pinned) pin(step.first_thread + static_cast<ThreadNumber>(std::countr_zero(step.arriving)));
        step_size = StepSize::Thread;
        move_to(*to);
    });
}

void Debugger::go_to_write(int direction) {
    if (state_.viewer.pinned.kind != view::Selection::Kind::Cell) return;
    when_ready([this, direction, was_open = is_open()] {
        if (!history_) return;
        const std::vector<replay::CellHistory::Moment>& moments = history_->moments;
        const size_t from = direction > 0 ? position() + (was_open && stops_before() ? 1 : 0)
                            : was_open    ? position()
                                          : SIZE_MAX;
        const auto index = std::ranges::lower_bound(moments, from, {}, &replay::CellHistory::Moment::position) -
                           moments.begin() - (direction > 0 ? 0 : 1);
        if (index < 0 || index >= std::ssize(moments)) {
            remark_ = moments.empty()   ? tr("No thread reads or writes this cell.")
                      : direction > 0   ? (history_->reads ? tr("The cell is not read again after this step.")
                                                           : tr("The cell is not written again after this step."))
                      : history_->reads ? tr("The cell was not read before this step.")
                                        : tr("The cell was not written before this step.");
            return;
        }
        const replay::CellHistory::Moment& moment = moments[static_cast<size_t>(index)];
        writer_ = moment.thread;
        step_size = StepSize::Thread;
        move_to(moment.position);
    });
}

void Debugger::go_past(const ThreadAccess& actor) {
    step_size = StepSize::Line;
    when_ready([this, actor] { move_to(timeline_->find(actor.thread, actor.line).value_or(timeline_->steps.size())); });
}

}  // namespace wb::workbook
