// A launch as a list of steps, in one legal order. In a step some lanes of one warp run one source line.
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

struct Step {
    ThreadNumber first_thread = kNoThread;  // of the warp
    uint32_t lanes = 0;
    uint32_t line = 0;
    uint32_t barriers = 0;  // passed so far, by all blocks

    bool operator==(const Step&) const = default;
};

struct LineActivity {
    uint64_t warps = 0;      // that ran the line
    uint64_t divergent = 0;  // that ran it, at least once, without some of their threads
    Step sparsest;           // the divergent step with the fewest lanes, or else the first
};

enum class StepSize : uint8_t { Line, Warp, Barrier, Block };

// A position counts the steps that are done: from 0 to steps.size().
struct Timeline {
    static constexpr size_t kMaxSteps = 2'000'000;

    Shape shape;
    std::vector<Step> steps;
    bool cut_short = false;                  // at kMaxSteps
    std::map<uint32_t, LineActivity> lines;  // of the whole launch, even so

    size_t next(size_t position, StepSize step_size) const;
    size_t previous(size_t position, StepSize step_size) const;
    // Just after the first step in which `thread` runs `line`.
    std::optional<size_t> find(ThreadNumber thread, uint32_t line) const;
    std::string describe(const Step& step) const;
    uint64_t divergent_warps() const;  // the most that any one line runs without some of their threads

private:
    bool is_stop(size_t position, StepSize step_size) const;
};

Timeline record_timeline(const ReplayInput& input, const std::stop_token& cancel = {});

}  // namespace wb::replay
