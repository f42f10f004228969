#include "engine/cpu/ordering.hpp"

#include <algorithm>
#include <span>

namespace wb::cpu {

Knowledge FenceHistory::add(const Snapshot& snapshot) {
    snapshots_.push_back(snapshot);
    visited_.push_back(0);
    return static_cast<Knowledge>(snapshots_.size() - 1);
}

Knowledge FenceHistory::add_fence(const Snapshot& snapshot) {
    return fences_[snapshot.block_first].emplace_back(add(snapshot));
}

Knowledge FenceHistory::join(Knowledge a, Knowledge b) {
    if (a > b) std::swap(a, b);
    const auto& parents = snapshots_[b].parents;
    return a == 0 || a == b || parents[0] == a || parents[1] == a ? b : add({.parents = {a, b}});
}

Knowledge FenceHistory::pool(const Lanes<Knowledge>& fences) {
    const Knowledge newest = std::ranges::max(fences);
    if (std::ranges::all_of(fences, [&](Knowledge fence) { return fence == 0 || fence == newest; })) return newest;
    Snapshot all = snapshots_[newest];
    for (const Knowledge fence : fences) {
        if (fence == 0) continue;
        const Snapshot each = snapshots_[fence];
        for (unsigned i = 0; i < kWarpSize; ++i) all.warp_times[i] = std::max(all.warp_times[i], each.warp_times[i]);
        uint32_t& own = all.warp_times[each.thread - each.warp_first];
        own = std::max(own, each.time);
        for (size_t i = 0; i < all.parents.size(); ++i) all.parents[i] = join(all.parents[i], each.parents[i]);
    }
    return add(all);
}

// Newest first, since the access in question is usually the one just handed over. Nothing that is older than its
// block's next fence can know of it.
const FenceHistory::Snapshot* FenceHistory::knows(Knowledge knowledge, ThreadNumber thread, uint32_t time,
                                                  uint32_t block_threads) {
    const auto fences = knowledge == 0 ? fences_.end() : fences_.find(thread - thread % block_threads);
    if (fences == fences_.end()) return nullptr;
    const auto oldest =
        std::ranges::lower_bound(fences->second, time, {}, [&](Knowledge k) { return snapshots_[k].time; });
    if (oldest == fences->second.end()) return nullptr;
    ++search_;
    pending_.assign(1, knowledge);
    while (!pending_.empty()) {
        std::ranges::pop_heap(pending_);
        const Snapshot& s = snapshots_[pending_.back()];
        pending_.pop_back();
        if (s.thread != kNoThread && thread - s.block_first < block_threads) {
            if (time <= (thread == s.thread ? s.time : s.barrier_time)) return &s;
            if (thread - s.warp_first < kWarpSize && time <= s.warp_times[thread - s.warp_first]) return &s;
        }
        for (const Knowledge parent : s.parents) {
            if (parent < *oldest || std::exchange(visited_[parent], search_) == search_) continue;
            pending_.push_back(parent);
            std::ranges::push_heap(pending_);
        }
    }
    return nullptr;
}

void Ordering::start(ThreadNumber first_thread) {
    first_ = first_thread;
    clock_ = barrier_time_ = block_knowledge_ = fenced_block_ = fenced_device_ = 0;
    fenced_ = false;
    states_.clear();
    grid_times_.reset();
    if (!shared_flags_.empty()) shared_flags_.clear();
    if (!known_until_.empty()) known_until_.clear();
}

Ordering::ThreadState& Ordering::state_of(ThreadNumber thread) {
    states_.resize(threads_);
    return states_[thread - first_];
}

bool Ordering::before(ThreadNumber thread, uint32_t time, ThreadNumber now) {
    if (plainly_before(thread, time, now)) return true;
    if (grid_times_ && time <= (*grid_times_)[thread / threads_]) return true;
    if (states_.empty()) return false;
    const ThreadState& state = state_of(now);
    const uint32_t local = thread - first_;
    if (in_block(thread) && local / kWarpSize == (now - first_) / kWarpSize &&
        time <= state.warp_times[local % kWarpSize])
        return true;
    // After a barrier across the grid, every thread asks the same of the same few blocks.
    const ThreadNumber theirs = thread - thread % threads_;
    if (const auto known = known_until_.find(theirs); known != known_until_.end() && time <= known->second) return true;
    if (history_.knows(state.acquired, thread, time, threads_) != nullptr) return true;
    const FenceHistory::Snapshot* proof = history_.knows(block_knowledge_, thread, time, threads_);
    if (proof != nullptr) known_until_[theirs] = std::max(known_until_[theirs], proof->barrier_time);
    return proof != nullptr;
}

// Each of `lanes` takes over the fences of the others.
Knowledge Ordering::pool_fences(uint32_t warp, uint32_t lanes, Knowledge ThreadState::* scope) {
    const auto states = std::span(states_).subspan(size_t{warp} * kWarpSize);
    if (states.size() < kWarpSize) lanes &= (1U << states.size()) - 1;
    Lanes<Knowledge> fences{};
    for_lanes(lanes, [&](unsigned lane) { fences[lane] = states[lane].*scope; });
    const Knowledge pooled = history_.pool(fences);
    for_lanes(lanes, [&](unsigned lane) { states[lane].*scope = pooled; });
    return pooled;
}

void Ordering::barrier() {
    barrier_time_ = clock_;
    for (uint32_t warp = 0; fenced_ && warp * kWarpSize < threads_; ++warp) {
        fenced_block_ = history_.join(fenced_block_, pool_fences(warp, kAllLanes, &ThreadState::fenced_block));
        fenced_device_ = history_.join(fenced_device_, pool_fences(warp, kAllLanes, &ThreadState::fenced_device));
    }
    fenced_ = false;
    Knowledge previous = 0;
    for (ThreadState& state : states_) {
        if (state.acquired != previous) block_knowledge_ = history_.join(block_knowledge_, state.acquired);
        previous = std::exchange(state.acquired, 0);
        state.fenced_block = state.fenced_device = 0;
    }
}

void Ordering::sync_warp(uint32_t warp, uint32_t lanes) {
    const ThreadNumber warp_first = first_ + warp * kWarpSize;
    Lanes<uint32_t> times{};
    Knowledge acquired = 0;
    for_lanes(lanes, [&](unsigned lane) {
        const ThreadState& state = state_of(warp_first + lane);
        for (unsigned i = 0; i < kWarpSize; ++i) times[i] = std::max(times[i], state.warp_times[i]);
        times[lane] = clock_;
        acquired = history_.join(acquired, state.acquired);
    });
    for_lanes(lanes, [&](unsigned lane) {
        ThreadState& state = state_of(warp_first + lane);
        state.warp_times = times;
        state.acquired = acquired;
    });
    if (!fenced_) return;
    pool_fences(warp, lanes, &ThreadState::fenced_block);
    pool_fences(warp, lanes, &ThreadState::fenced_device);
}

void Ordering::fence(ThreadNumber thread, bool whole_device) {
    ThreadState& state = state_of(thread);
    state.fenced_block = history_.add_fence({.parents = {state.acquired, block_knowledge_},
                                             .thread = thread,
                                             .block_first = first_,
                                             .warp_first = thread - (thread - first_) % kWarpSize,
                                             .time = clock_,
                                             .barrier_time = barrier_time_,
                                             .warp_times = state.warp_times});
    fenced_ = true;
    if (whole_device) state.fenced_device = state.fenced_block;
}

bool Ordering::has_fenced(ThreadNumber thread) const {
    return !states_.empty() && (states_[thread - first_].fenced_block != 0 || fenced_block_ != 0);
}

void Ordering::acquire(ThreadNumber thread, uint64_t address, bool shared) {
    const FenceHistory::Flags& flags = shared ? shared_flags_ : history_.global_flags;
    const auto found = flags.find(address);
    if (found == flags.end()) return;
    const FenceHistory::Flag& flag = found->second;
    Knowledge& acquired = state_of(thread).acquired;
    acquired = history_.join(acquired, flag.block_first == first_ ? flag.block : flag.device);
}

void Ordering::release(ThreadNumber thread, uint64_t address, bool shared) {
    if (!has_fenced(thread)) return;
    const ThreadState& state = state_of(thread);
    FenceHistory::Flag& flag = (shared ? shared_flags_ : history_.global_flags)[address];
    flag.block = history_.join(flag.block_first == first_ ? flag.block : flag.device, state.fenced_block);
    flag.block = history_.join(flag.block, fenced_block_);
    flag.block_first = first_;
    flag.device = history_.join(history_.join(flag.device, state.fenced_device), fenced_device_);
}

}  // namespace wb::cpu
