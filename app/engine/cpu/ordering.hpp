// CUDA's rule for when one access happens before another, whatever order the engine happened to run them in.
//
// Each block has a clock that ticks at every memory request, and an access is remembered as (thread, time). It happens
// before what thread T does now if
//   - it was T's own, or
//   - it was in T's block before the latest __syncthreads(), or
//   - it was in T's warp before a __syncwarp() that both took part in, or
//   - it was before a grid.sync() that T's block has passed, or
//   - T has learned of it through a hand-off.
// In a hand-off a thread runs a fence, which takes a snapshot of all that it knows, and then writes a flag with an
// atomic or volatile access, which leaves the snapshot there. Whoever reads the flag that way knows the same from then
// on. The reader needs no fence of its own, as in the CUDA Programming Guide's example of a fence.
// The fence and the write may be by different threads, with a barrier or __syncwarp() between them.
// Snapshots refer to the ones they build on, so a lock that passes through N threads costs N of them, not N squared.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "engine/cpu/lanes.hpp"

namespace wb::cpu {

using Knowledge = uint32_t;  // an index into FenceHistory; 0 knows nothing

// The snapshots of one worker's blocks.
class FenceHistory {
public:
    struct Snapshot {
        std::array<Knowledge, 2> parents{};
        ThreadNumber thread = kNoThread;  // kNoThread for a mere union of the parents
        ThreadNumber block_first = 0, warp_first = 0;
        uint32_t time = 0, barrier_time = 0;
        Lanes<uint32_t> warp_times{};
    };
    // What a flag hands to any thread, and what it hands to threads of one block.
    struct Flag {
        Knowledge device = 0, block = 0;
        ThreadNumber block_first = kNoThread;
    };
    using Flags = std::unordered_map<uint64_t, Flag>;

    Knowledge add(const Snapshot& snapshot);
    Knowledge add_fence(const Snapshot& snapshot);
    Knowledge join(Knowledge a, Knowledge b);
    // The same as joining them all, for snapshots taken in one warp, but with one snapshot to search in place of 32.
    Knowledge pool(const Lanes<Knowledge>& fences);
    // The snapshot that shows the access to be known, or null.
    const Snapshot* knows(Knowledge knowledge, ThreadNumber thread, uint32_t time, uint32_t block_threads);

    Flags global_flags;

private:
    std::vector<Snapshot> snapshots_{1};
    std::unordered_map<ThreadNumber, std::vector<Knowledge>> fences_;  // by the block's first thread, in order
    std::vector<uint32_t> visited_{0};
    std::vector<Knowledge> pending_;
    uint32_t search_ = 0;
};

class Ordering {
public:
    Ordering(FenceHistory& history, uint32_t block_threads) : history_(history), threads_(block_threads) {}
    void start(ThreadNumber first_thread);

    uint32_t tick() { return ++clock_; }
    uint32_t clock() const { return clock_; }
    uint32_t barrier_time() const { return barrier_time_; }
    bool since_barrier(uint32_t time) const { return time > barrier_time_; }
    bool in_block(ThreadNumber thread) const { return thread - first_ < threads_; }

    // The two usual cases, without branches. An access by kNoThread is before everything.
    bool plainly_before(ThreadNumber thread, uint32_t time, ThreadNumber now) const {
        return (int{thread == kNoThread} | int{thread == now} | (int{in_block(thread)} & int{time <= barrier_time_})) !=
               0;
    }
    bool before(ThreadNumber thread, uint32_t time, ThreadNumber now);

    void barrier();
    void pass_grid_barrier(std::shared_ptr<const std::vector<uint32_t>> times) { grid_times_ = std::move(times); }
    void sync_warp(uint32_t warp, uint32_t lanes);
    void fence(ThreadNumber thread, bool whole_device);
    bool has_fenced(ThreadNumber thread) const;  // itself, or through a barrier with one that has
    void acquire(ThreadNumber thread, uint64_t address, bool shared);
    void release(ThreadNumber thread, uint64_t address, bool shared);

private:
    struct ThreadState {
        Lanes<uint32_t> warp_times{};  // for each lane, up to when its accesses are ordered before this thread's
        Knowledge acquired = 0, fenced_block = 0, fenced_device = 0;
    };
    ThreadState& state_of(ThreadNumber thread);
    Knowledge pool_fences(uint32_t warp, uint32_t lanes, Knowledge ThreadState::* scope);

    FenceHistory& history_;
    uint32_t threads_;
    ThreadNumber first_ = 0;
    uint32_t clock_ = 0, barrier_time_ = 0;
    Knowledge block_knowledge_ = 0;
    Knowledge fenced_block_ = 0, fenced_device_ = 0;  // by any thread, before the latest barrier
    bool fenced_ = false;                             // since then
    std::vector<ThreadState> states_;                 // empty until the block syncs a warp or hands something off
    FenceHistory::Flags shared_flags_;
    std::shared_ptr<const std::vector<uint32_t>> grid_times_;  // when each block arrived at the latest grid.sync()
    // For other blocks, by their first thread: up to when all that they did is known to be in `block_knowledge_`.
    std::unordered_map<ThreadNumber, uint32_t> known_until_;
};

}  // namespace wb::cpu
