// One memory's reads or writes, up to some step. It has the form of a trace with one buffer, so that every view of a
// launch can show it: for reads, the counts and the "writers" are of reads.
#pragma once

#include <span>

#include "replay/arrays.hpp"

namespace wb::replay {

struct Snapshot {
    struct Touch {
        ThreadNumber thread = kNoThread;
        int64_t cell = 0;
    };

    MemoryRef memory;
    Array::Kind kind = Array::Kind::Buffer;
    bool partial = false;  // the launch had not ended
    Trace trace;
    std::vector<bool> defined;        // for each cell: it was filled or has been written
    std::vector<int64_t> last_cells;  // those of the last step, in rising order

    // These are only for a launch that has not ended, and count reads and writes alike.
    std::vector<Touch> last_step, next_step;
    // Of the block that was asked about: all the cells that it has used, and those since the barrier before its latest
    // use. Both rise.
    std::vector<int64_t> used_by_block, in_use_by_block;
};

// The buffers, the variables, and then the shared arrays of block 0.
std::vector<MemoryRef> memories_of(const ReplayInput& input);

// After `position` steps, or at the end. Throws InputError if the launch has no such memory.
Snapshot take_snapshot(const ReplayInput& input, const MemoryRef& memory, std::optional<size_t> position,
                       const std::stop_token& cancel = {});
// The writes to several arrays, from one replay. Shared arrays are those of `block`.
std::vector<Snapshot> take_snapshots(const ReplayInput& input, std::span<const Array> arrays, uint32_t block,
                                     std::optional<size_t> position, const std::stop_token& cancel = {});

// An array as it is before the launch.
Snapshot untouched(const Array& array, const MemoryRef& memory, const Shape& shape);

}  // namespace wb::replay
