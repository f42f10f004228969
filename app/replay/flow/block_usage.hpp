// Which blocks use which parts of global memory, so that a question about one cell replays only the blocks that matter.
#pragma once

#include "engine/cpu/observer.hpp"
#include "replay/arrays.hpp"

namespace wb::replay {

class BlockUsage {
public:
    explicit BlockUsage(const std::vector<Array>& arrays);

    // `array` is past the last for memory with no name.
    void note(uint32_t array, uint32_t block, Access access, const cpu::MemoryRequest& request);
    void finish();  // frees what only `note` needs

    bool is_read(size_t array) const { return arrays_[array].read; }
    bool is_written(size_t array) const { return arrays_[array].written; }
    // No block uses a cell that another has written, so each gives the same results when it runs alone.
    bool blocks_are_independent() const { return independent_; }
    // In rising order. It has every block that used the cell, and may have some that only used its neighbours.
    std::vector<uint32_t> blocks_near(size_t array, uint32_t cell) const;

private:
    static constexpr uint32_t kChunkCells = 16, kNoBlock = UINT32_MAX;
    static constexpr size_t kMaxVisits = 4'000'000;

    struct OfArray {
        uint32_t cells = 0, shift = 0;
        bool read = false, written = false;
        std::vector<uint32_t> writer, visitor;              // the last block: for each cell, and for each chunk
        std::vector<std::pair<uint32_t, uint32_t>> visits;  // a chunk and a block
    };

    std::vector<OfArray> arrays_;
    bool independent_ = true;
};

}  // namespace wb::replay
