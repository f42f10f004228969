// The moments at which one cell is written, or read.
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

struct CellHistory {
    static constexpr size_t kMaxMoments = 1 << 21;  // of more, the first ones and the very last are kept

    // One for each step that reaches the cell.
    struct Moment {
        size_t position = 0;              // of the timeline, just before that step
        ThreadNumber thread = kNoThread;  // of several in one step, the last, whose value stays
    };

    bool reads = false;
    std::vector<Moment> moments;  // in their order
};

// The reads if `memory` asks for them or if nothing writes the cell, and otherwise the writes.
CellHistory history_of_cell(const ReplayInput& input, const MemoryRef& memory, int64_t cell,
                            const std::stop_token& cancel = {});

}  // namespace wb::replay
