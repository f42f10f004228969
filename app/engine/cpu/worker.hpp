// What one attempt at a launch shares between cores (Attempt), and what each core keeps to itself (Worker, BlockLog).
//
// An attempt is optimistic: blocks run on all cores, cells are watched whole, and reads are not remembered. When a
// kernel breaks one of those assumptions the AttemptPlan is corrected and the launch starts again, usually within its
// first block. Only an attempt in which no two cores touched the same granule is kept, so the result is that of running
// in order.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>

#include "engine/cpu/address.hpp"
#include "engine/cpu/footprints.hpp"
#include "engine/cpu/heap.hpp"
#include "engine/cpu/ordering.hpp"

namespace wb::cpu {

struct Path;

struct AttemptPlan : MemoryPlan {
    bool parallel = false;
};

// Unwinds a worker: the attempt is over.
struct AbandonAttempt {};

struct Attempt {
    const Program& program;
    const Launch& launch;
    const AttemptPlan plan;
    std::vector<Region>& regions;
    Trace& trace;
    const Bytes& parameters;
    Observer* observer = nullptr;
    std::stop_token cancel;
    uint64_t step_budget = limits::kSteps;
    ThreadNumber favoured = kNoThread;

    Backup* backup = nullptr;  // if the launch runs in place
    std::vector<Region*> placed;  // those with addresses of their own, in rising order
    std::function<void(uint32_t)> progress;
    bool notes_touched = false, extends_budget = true;
    uint32_t resident_blocks = 1;
    std::vector<uint32_t> gpu_frames;  // for each function, the bytes of a GPU's stack that a call takes
    std::atomic<uint32_t> finished = 0;

    std::atomic<bool> abandoned = false;
    std::mutex next_plan_mutex;
    AttemptPlan next_plan = plan;

    template <class Change>
    [[noreturn]] void try_again(Change&& change) {
        const std::scoped_lock lock(next_plan_mutex);
        change(next_plan);
        abandoned = true;
        throw AbandonAttempt{};
    }
    [[noreturn]] void try_again_in_order() {
        try_again([](AttemptPlan& next) { next.parallel = false; });
    }
};

// What a stretch of consecutive blocks did. Logs are joined in block order.
struct BlockLog {
    std::list<Fault> faults;
    std::vector<Write> overwritten, strays;
    std::vector<std::array<Overrun, 2>> overruns;     // for each buffer: before, after
    std::vector<std::array<LineTraffic, 2>> traffic;  // for each site: global, shared
    std::string output;

    Fault& add(const Fault& fault);  // returns the one that counts it
};

class Worker {
public:
    Worker(Attempt& attempt, Footprints& reused) : run(attempt), footprints(reused) {}

    void report(const Fault& fault) const { log->add(fault); }
    [[noreturn]] void stop(const Fault& fault) const;  // reports it and ends the launch
    void keep(std::vector<Write>& list, uint32_t& kept, const Write& write);
    void print(std::string_view text);
    void check_budget(const Warp& warp, const Path& path) {
        if (steps >= next_check_) look_up(warp, path);
    }
    void block_finished();
    uint64_t elapsed() const { return earlier_steps_ + steps; }

    Attempt& run;
    Footprints& footprints;
    BlockLog* log = nullptr;
    FenceHistory history;
    Heap heap;
    uint64_t steps = 0;  // since a block last finished
    uint32_t kept_overwritten = 0, kept_strays = 0;
    bool keeps_blocks_out = false;  // as many blocks wait as fit, and more have yet to start

private:
    void look_up(const Warp& warp, const Path& path);

    bool reaches_new_cells();

    uint64_t earlier_steps_ = 0, next_check_ = 0, marks_ = 0;
    size_t printed_ = 0;
    Fault suspect_;
    std::pair<uint32_t, uint32_t> suspect_rank_{};
};

}  // namespace wb::cpu
