#include "replay/timeline.hpp"

#include "analysis/formatting.hpp"
#include "replay/replay_observer.hpp"

namespace wb::replay {
namespace {

uint32_t threads_in_warp(const Shape& shape, ThreadNumber first) {
    return std::min(shape.block_threads() - first % shape.block_threads(), kWarpSize);
}

class TimelineRecorder : public ReplayObserver {
public:
    using ReplayObserver::ReplayObserver;
    Timeline timeline;

private:
    void begin() override {
        timeline = {.shape = shape};
        seen_.clear();
    }

    void stepped(const Step& step) override {
        timeline.cut_short = timeline.steps.size() == Timeline::kMaxSteps;
        if (!timeline.cut_short) timeline.steps.push_back(step);
        if (step.line == 0) return;
        LineActivity& line = timeline.lines[step.line];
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

    std::map<uint32_t, std::vector<bool>> seen_;  // for each line and warp: it ran, it diverged
};

}  // namespace

bool Timeline::is_stop(size_t position, StepSize step_size) const {
    if (position == 0 || position >= steps.size() || step_size == StepSize::Line) return true;
    const Step &done = steps[position - 1], &coming = steps[position];
    if (shape.block_of(done.first_thread) != shape.block_of(coming.first_thread)) return true;
    if (step_size != StepSize::Block && done.barriers != coming.barriers) return true;
    return step_size == StepSize::Warp && done.first_thread != coming.first_thread;
}

size_t Timeline::next(size_t position, StepSize step_size) const {
    ++position;
    while (!is_stop(position, step_size)) ++position;
    return std::min(position, steps.size());
}

size_t Timeline::previous(size_t position, StepSize step_size) const {
    position = std::max<size_t>(std::min(position, steps.size()), 1) - 1;
    while (!is_stop(position, step_size)) --position;
    return position;
}

std::optional<size_t> Timeline::find(ThreadNumber thread, uint32_t line) const {
    const auto found = std::ranges::find_if(steps, [&](const Step& step) {
        const uint32_t lane = thread - step.first_thread;
        return step.line == line && lane < kWarpSize && (step.lanes >> lane & 1) != 0;
    });
    return found == steps.end() ? std::nullopt : std::optional<size_t>(found - steps.begin() + 1);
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
    TimelineRecorder recorder(input);
    recorder.run(cancel);
    return std::move(recorder.timeline);
}

}  // namespace wb::replay
