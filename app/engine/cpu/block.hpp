// One block: its warps, its shared memory and its barriers. A Block object is reused for one block after another.
//
// Barriers. Each warp runs until all its living lanes wait at a barrier, and then they all go on. Threads that have
// returned are not waited for, as on the hardware. It is a fault if the waiting threads are at different barriers, or
// if a thread that has ended went round the barrier and carried on: it used memory, or went round a loop, in code that
// follows the barrier, and so got further than any thread that waits. A way out of a loop also follows a barrier in
// that loop, so there the source decides: what is written above the barrier is an early return.
#pragma once

#include <deque>

#include "engine/cpu/screen.hpp"
#include "engine/cpu/warp.hpp"
#include "engine/cpu/worker.hpp"

namespace wb::cpu {

// Of one load or store. See shortcuts.hpp.
struct Shortcut {
    uint64_t origin = 0, room = 0;  // the lowest value of the address register for which it holds, and for how many bytes
    uint32_t first = 0;             // the element at `origin`
    bool has_owners = false, notes_progress = false;
    std::byte* bytes = nullptr;
    Region* region = nullptr;
    Footprint* footprint = nullptr;
    uint64_t* unwritten_reads = nullptr;
};

class Block {
public:
    explicit Block(Worker& owner);
    void start(uint32_t block_number);
    // False if the block is only polling, and so needs another block to go first.
    bool resume();
    void note_change(Space space) { (space == Space::Shared ? changed_shared_ : progressed_) = true; }

    Worker& worker;
    Attempt& run;
    std::vector<Row> rows;
    std::vector<Region> shared;
    std::vector<Shortcut> shortcuts;
    Ordering order;
    Screen screen;
    uint32_t number = 0;
    ThreadNumber first_thread = 0;

private:
    void pass_barrier();
    void check_barrier();

    bool progressed_ = false;  // global memory has changed, or a thread has ended
    bool changed_shared_ = false;
    std::deque<Warp> warps_;
    std::vector<Warp*> schedule_;
};

}  // namespace wb::cpu
