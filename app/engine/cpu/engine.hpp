// The CPU engine: the default, and the reference. A launch and its seed give one result, whatever the number of cores.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "engine/cpu/program.hpp"
#include "trace/limits.hpp"

namespace wb::cpu {

class Observer;
struct InPlace;

struct RunOptions {
    std::stop_token cancel;  // after a stop the trace is meaningless
    Observer* observer = nullptr;
    unsigned cores = 0;  // 0 for all
    uint64_t step_budget = limits::kSteps;
    // This thread goes first wherever CUDA leaves a choice: its block, then its warp, then its lane. As since Volta,
    // the rest of its warp waits for it only at barriers and _sync functions.
    ThreadNumber favoured = kNoThread;
    std::function<void(uint32_t)> progress;  // told, on any core, how many blocks have finished; it may fall back
    bool extends_budget = true;              // while a loop keeps reaching new cells
    bool notes_touched = false;              // fill in BufferTrace::touched
    bool keeps_symbols = false;              // fill in Trace::symbols, which a resident module always gets
    std::vector<uint32_t> only_blocks;       // a sample to run; empty for all
    uint32_t resident_blocks = 0;            // that may wait for each other; 0 for as many as a large GPU holds
    InPlace* in_place = nullptr;
};

// Holds the memory that launches reuse. One launch at a time.
class Engine {
public:
    Engine();
    ~Engine();

    // The launch must be legal and within limits (analysis/legality.hpp), with arguments that fit the kernel.
    void run(const Program& program, const Launch& launch, Trace& trace, const RunOptions& options = {});
    // Copies part of some memory that the latest launch was lent, as it was before, to the same offsets of `to`.
    void copy_as_before(uint64_t address, ByteRange range, std::byte* to) const;
    void undo();  // what that launch did to all of it

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

}  // namespace wb::cpu
