#include "replay/flow/block_usage.hpp"

#include "replay/sort_unique.hpp"

namespace wb::replay {

BlockUsage::BlockUsage(const std::vector<Array>& arrays) {
    for (const Array& array : arrays)
        arrays_.push_back({static_cast<uint32_t>(array.spec.cells()),
                           static_cast<uint32_t>(std::countr_zero(size_of(array.spec.type)))});
}

void BlockUsage::note(uint32_t array, uint32_t block, Access access, const cpu::MemoryRequest& request) {
    const bool is_shared = request.region->space == Space::Shared;
    if (array >= arrays_.size()) {
        independent_ &= is_shared || access == Access::Read;
        return;
    }
    OfArray& used = arrays_[array];
    used.read |= access != Access::Write;
    used.written |= access != Access::Read;
    // A list that would be too long is given up, and then every question replays the whole launch.
    independent_ &= used.visits.size() < kMaxVisits;
    if (is_shared || !independent_) return;
    used.visitor.resize(used.cells / kChunkCells + 1, kNoBlock);
    if (used.written) used.writer.resize(used.cells, kNoBlock);
    cpu::for_lanes(request.lanes, [&](unsigned lane) {
        const uint32_t last = (request.offset[lane] + request.size - 1) >> used.shift;
        for (uint32_t cell = request.offset[lane] >> used.shift; cell <= last; ++cell) {
            if (std::exchange(used.visitor[cell / kChunkCells], block) != block)
                used.visits.emplace_back(cell / kChunkCells, block);
            if (!used.written) continue;
            independent_ &= used.writer[cell] == kNoBlock || used.writer[cell] == block;
            if (access != Access::Read) used.writer[cell] = block;
        }
    });
}

void BlockUsage::finish() {
    for (OfArray& used : arrays_) {
        used.writer = std::vector<uint32_t>();
        used.visitor = std::vector<uint32_t>();
    }
}

std::vector<uint32_t> BlockUsage::blocks_near(size_t array, uint32_t cell) const {
    std::vector<uint32_t> blocks;
    for (const auto& [chunk, block] : arrays_[array].visits)
        if (chunk == cell / kChunkCells) blocks.push_back(block);
    sort_unique(blocks);
    return blocks;
}

}  // namespace wb::replay
