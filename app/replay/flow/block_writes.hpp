// Every value that one block writes or gives to a shuffle, in order, each with the earlier ones that it was computed
// from.
#pragma once

#include "replay/flow/dataflow.hpp"

namespace wb::replay {

struct BlockWrite {
    uint32_t array = 0;  // one past the last for a shuffle, whose cell is the thread's number in its block
    uint32_t cell = 0;
    ThreadNumber writer = kNoThread;  // none for a value that the block found in global memory
    uint64_t bits = 0;
    uint32_t barriers = 0;          // that the block had passed
    uint64_t operation = 0;         // how many the replay had begun, jumps aside
    std::vector<uint32_t> sources;  // by their places in the list
};

struct BlockWrites {
    std::vector<BlockWrite> list;
    bool cut_short = false;
};

// Throws Unsupported if there are too many operations to follow.
BlockWrites writes_of_block(const Dataflow& flow, uint32_t block, const std::stop_token& cancel);

}  // namespace wb::replay
