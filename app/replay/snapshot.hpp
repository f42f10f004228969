// One memory's reads or writes, up to some step. It has the form of a trace with one buffer, so that every view of a
// launch can show it: for reads, the counts and the "writers" are of reads.
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

struct Snapshot {
    MemoryRef memory;
    bool partial = false;  // the launch had not ended
    Trace trace;
    std::vector<bool> defined;        // for each cell: it was filled or has been written
    std::vector<int64_t> last_cells;  // those of the last step, in rising order
};

// The buffers, and then the shared variables of block 0.
std::vector<MemoryRef> memories_of(const ReplayInput& input);

// After `position` steps, or at the end. `source` gives a shared array its rows. Throws InputError if the launch has no
// such memory.
Snapshot take_snapshot(const ReplayInput& input, const MemoryRef& memory, std::optional<size_t> position,
                       std::string_view source, const std::stop_token& cancel = {});

}  // namespace wb::replay
