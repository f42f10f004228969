// A launch as a list of steps, in one legal order. In a step some lanes of one warp run one source line.
#pragma once

#include <set>

#include "replay/replay.hpp"
#include "replay/step_log.hpp"

namespace wb::replay {

struct LineActivity {
    uint64_t warps = 0;      // that ran the line
    uint64_t divergent = 0;  // that ran it, at least once, without some of their threads
    Step sparsest;           // the divergent step with the fewest lanes, or else the first
};

enum class StepSize : uint8_t { Thread, Line, Warp, Barrier, Block, Breakpoint };
inline constexpr std::array<std::string_view, 6> kStepSizeNames = {"thread",  "line",  "warp",
                                                                   "barrier", "block", "breakpoint"};

// Where to stop: just before one of some threads comes to one of some statements.
struct Stops {
    std::optional<std::set<uint32_t>> lines;  // their first ones; nothing for all
    std::optional<ThreadNumber> thread;       // nothing for every thread
    std::optional<uint32_t> block;            // likewise
};

// A position counts the steps that are done: from 0 to steps.size(). So it is also the index of the step to come.
struct Timeline {
    static constexpr size_t kMaxBytes = 96 << 20;  // a hundred million steps of loops, or four million that all differ

    Shape shape;
    StepLog steps;
    bool cut_short = false;                  // at kMaxBytes
    std::map<uint32_t, LineActivity> lines;  // of the whole launch, even so

    // By line, warp, barrier or block.
    size_t next(size_t position, StepSize step_size) const;
    size_t previous(size_t position, StepSize step_size) const;
    std::optional<size_t> stop_from(size_t position, const Stops& stops) const;
    std::optional<size_t> stop_before(size_t position, const Stops& stops) const;
    // Just before the thread's next step, and just after its last.
    std::optional<size_t> next_step_of(ThreadNumber thread, size_t position) const;
    size_t end_of(ThreadNumber thread) const;
    // Just after the first step in which `thread` runs `line`.
    std::optional<size_t> find(ThreadNumber thread, uint32_t line) const;

    std::string describe(const Step& step) const;
    std::string describe_coming(const Step& step) const;
    uint64_t divergent_warps() const;  // the most that any one line runs without some of their threads

private:
    bool is_stop(const Step& step, const Stops& stops) const;
    bool is_apart(const Step& a, const Step& b, StepSize step_size) const;
};

Timeline record_timeline(const ReplayInput& input, const std::stop_token& cancel = {});

}  // namespace wb::replay
