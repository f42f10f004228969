// The first check of global memory in a launch that runs in place. It shows cheaply that there is no race, and it never
// reports one: where it has a doubt, the launch starts again with the full records of checks.hpp for that region.
//
// A region that is only read cannot race, and nor can one in which no granule is written twice. The marks of the
// footprints show that. Any other region also gets an owner for each granule and each kind of access.
//
// An owner is a number for one thread between two barriers of its block. A block's numbers lie together and rise with
// its barriers, so two comparisons tell an earlier barrier of this block from another block. Threads of one block that
// share a granule give it the owner `several`, and different blocks give it a number that is no block's. An access is
// in order if each owner that it could race with is the thread itself, or lies before the block's latest barrier.
// Ordering by __syncwarp() or by a fence is not known here, and so leaves a doubt.
//
// Most lines are used by one warp, lane after lane. Such a line keeps only the owner that its first granule would
// have. Any other keeps kHasRow and an index into Footprints::owner_rows.
#pragma once

#include "engine/cpu/footprints.hpp"

namespace wb::cpu {

// Of one block.
class Screen {
public:
    Screen(Footprints& footprints, const Shape& shape);
    void start(uint32_t block);
    void barrier() {
        // A block that runs out of numbers keeps its last, which only adds doubts.
        if (std::exchange(used_, false) && interval_ + 2 * stride_ <= block_ + span_) interval_ += stride_;
    }

    uint32_t owner(uint32_t thread_in_block) const { return interval_ + thread_in_block; }
    uint32_t several() const { return interval_ + stride_ - 1; }

    // Takes a line that nothing has touched, or only these lanes. It sets no mark.
    bool claim_own(Access kind, Chunk& chunk, uint32_t at, uint32_t owner) {
        const auto is_free = [&](size_t any) { return chunk.marks[any][at] == 0 || chunk.owners[any][at] == owner; };
        if (!is_free(0) || !is_free(1) || !is_free(2)) return false;
        chunk.owners[static_cast<size_t>(kind)][at] = owner;
        return used_ = true;
    }

    // Marks the granules that for_lines would, whose owners count up from `first_owner`. False if that leaves a doubt.
    bool claim(Access kind, Footprint& footprint, uint32_t granule, uint32_t among, uint32_t first_owner) {
        bool in_order = used_ = true;
        for_lines(granule, among, [&](uint32_t line, uint32_t bits, uint32_t first_bit) {
            Chunk& chunk = footprint.reach(kind, line);
            const uint32_t at = line % Chunk::kLines, owner = first_owner - first_bit;
            if ((first_owner == several() || !claim_own(kind, chunk, at, owner)) &&
                !share(kind, chunk, at, bits, owner)) {
                in_order = false;
                return;
            }
            chunk.marks[static_cast<size_t>(kind)][at] |= bits;
        });
        return in_order;
    }

private:
    static constexpr uint32_t kHasRow = 1U << 31;
    static constexpr uint32_t kFirstOwner = 2 * kWarpSize;  // those below are no block's

    bool share(Access kind, Chunk& chunk, uint32_t at, uint32_t bits, uint32_t owner);
    bool is_earlier(uint32_t owner) const { return owner - block_ < interval_ - block_; }
    bool is_foreign(uint32_t owner) const { return owner - block_ >= span_; }

    Footprints& footprints_;
    uint32_t stride_, span_;  // the numbers between two barriers, and those of a block
    uint32_t block_ = 0, interval_ = 0;
    bool used_ = false;  // since the latest barrier
};

// All that a request to a screened region needs: the above, and the search for reads of unwritten memory.
void screen_request(Warp& warp, const Op& op, const MemoryRequest& request);

// These start the launch again, with the next better check of the region.
[[noreturn]] void keep_owners(Attempt& run, const Region& region);
[[noreturn]] void check_in_full(Attempt& run, const Region& region);

}  // namespace wb::cpu
