#include "replay/timeline.hpp"

#include "analysis/formatting.hpp"
#include "replay/arrivals.hpp"
#include "replay/replay_observer.hpp"

namespace wb::replay {
namespace {

uint32_t threads_in_warp(const Shape& shape, ThreadNumber first) {
    return std::min(shape.block_threads() - first % shape.block_threads(), kWarpSize);
}

class TimelineRecorder : public ReplayObserver {
public:
    using ReplayObserver::ReplayObserver;

    Timeline record(const std::stop_token& cancel) {
        run(cancel);
        log_running();
        return std::move(timeline_);
    }

private:
    void begin() override {
        timeline_ = {.shape = shape};
        seen_.clear();
        arrivals_.emplace(input);
        running_.reset();
        logged_barriers_ = 0;
    }

    void about_to(const cpu::Warp& warp, const cpu::Op& op) override { arrivals_->running(warp, op); }

    void log_running() {
        if (!running_) return;
        Step step = *running_;
        arrivals_->finish(step);
        step.barriers -= std::exchange(logged_barriers_, step.barriers);
        timeline_.cut_short = timeline_.steps.bytes() >= Timeline::kMaxBytes;
        if (!timeline_.cut_short) timeline_.steps.push_back(step);
    }

    void stepped(const Step& step) override {
        log_running();
        running_ = step;
        if (step.line == 0) return;
        LineActivity& line = timeline_.lines[step.line];
        std::vector<bool>& seen = seen_[step.line];
        seen.resize(size_t{2} * shape.blocks() * shape.block_warps());
        const auto first_time = [&](size_t kind) {
            auto flag = seen[size_t{2} * shape.warp_of(step.first_thread) + kind];
            const bool fresh = !flag;
            flag = true;
            return fresh ? 1U : 0U;
        };
        const int active = std::popcount(step.lanes);
        const bool divergent = static_cast<uint32_t>(active) < threads_in_warp(shape, step.first_thread);
        if (line.warps == 0 || (divergent && (line.divergent == 0 || active < std::popcount(line.sparsest.lanes))))
            line.sparsest = step;
        line.warps += first_time(0);
        if (divergent) line.divergent += first_time(1);
    }

    Timeline timeline_;
    std::optional<Arrivals> arrivals_;
    std::optional<Step> running_;
    uint32_t logged_barriers_ = 0;
    std::map<uint32_t, std::vector<bool>> seen_;  // for each line and warp: it ran, it diverged
};

}  // namespace

bool Timeline::is_apart(const Step& a, const Step& b, StepSize step_size) const {
    return step_size == StepSize::Warp ? a.first_thread != b.first_thread
                                       : shape.block_of(a.first_thread) != shape.block_of(b.first_thread);
}

size_t Timeline::next(size_t position, StepSize step_size) const {
    if (position >= steps.size() || step_size == StepSize::Line) return std::min(position + 1, steps.size());
    const Step& coming = steps[position];
    const auto begins_another = [&](const Step& step) {
        return is_apart(coming, step, step_size) || (step_size != StepSize::Block && step.barriers != 0);
    };
    return steps.find_from(position + 1, begins_another).value_or(steps.size());
}

size_t Timeline::previous(size_t position, StepSize step_size) const {
    position = std::min(position, steps.size());
    if (position == 0 || step_size == StepSize::Line) return std::max<size_t>(position, 1) - 1;
    const Step& done = steps[position - 1];
    const std::optional<size_t> found = steps.find_before(position, [&](const Step& step) {
        return is_apart(done, step, step_size) || (step_size != StepSize::Block && step.barriers != 0);
    });
    return !found ? 0 : is_apart(done, steps[*found], step_size) ? *found + 1 : *found;
}

bool Timeline::is_stop(const Step& step, const Stops& stops) const {
    return (step.arriving & (stops.thread ? step.lane_of(*stops.thread) : UINT32_MAX)) != 0 &&
           (!stops.block || shape.block_of(step.first_thread) == *stops.block) &&
           (!stops.lines || stops.lines->contains(step.statement));
}

std::optional<size_t> Timeline::stop_from(size_t position, const Stops& stops) const {
    return steps.find_from(position, [&](const Step& step) { return is_stop(step, stops); });
}

std::optional<size_t> Timeline::stop_before(size_t position, const Stops& stops) const {
    return steps.find_before(position, [&](const Step& step) { return is_stop(step, stops); });
}

std::optional<size_t> Timeline::next_step_of(ThreadNumber thread, size_t position) const {
    return steps.find_from(
        position, [&](const Step& step) { return step.statement != 0 && (step.lanes & step.lane_of(thread)) != 0; });
}

size_t Timeline::end_of(ThreadNumber thread) const {
    const std::optional<size_t> last =
        steps.find_before(steps.size(), [&](const Step& step) { return (step.lanes & step.lane_of(thread)) != 0; });
    return last ? *last + 1 : steps.size();
}

std::optional<size_t> Timeline::find(ThreadNumber thread, uint32_t line) const {
    const std::optional<size_t> found = steps.find_from(
        0, [&](const Step& step) { return step.line == line && (step.lanes & step.lane_of(thread)) != 0; });
    return found ? std::optional(*found + 1) : std::nullopt;
}

std::string Timeline::describe_coming(const Step& step) const {
    const ThreadPlace place = shape.place(step.first_thread);
    return tr("Block {}, warp {} is about to run line {} with {} of its {} lanes.",
              analysis::to_text(place.block, shape.grid), place.warp, step.statement, std::popcount(step.lanes),
              threads_in_warp(shape, step.first_thread));
}

std::string Timeline::describe(const Step& step) const {
    const ThreadPlace place = shape.place(step.first_thread);
    return tr("Block {}, warp {} runs line {} with {} of its {} lanes.", analysis::to_text(place.block, shape.grid),
              place.warp, step.line, std::popcount(step.lanes), threads_in_warp(shape, step.first_thread));
}

uint64_t Timeline::divergent_warps() const {
    uint64_t most = 0;
    for (const auto& [line, activity] : lines) most = std::max(most, activity.divergent);
    return most;
}

Timeline record_timeline(const ReplayInput& input, const std::stop_token& cancel) {
    return TimelineRecorder(input).record(cancel);
}

}  // namespace wb::replay
