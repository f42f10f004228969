// Detail comes from running a launch again and watching. A launch and its seed give one result, so every replay of one
// input takes the same steps in the same order, and a step's number means the same in all of them.
#pragma once

#include <memory>
#include <stop_token>

#include "engine/cpu/program.hpp"

namespace wb::replay {

struct ReplayInput {
    std::shared_ptr<const cpu::Program> program;  // decoded for stepping
    Launch launch;
    std::vector<std::string> parameter_names;
    uint64_t step_budget = limits::kSteps;
    std::vector<BufferSpec> declared;  // the names, types and shapes of the source's own arrays and variables
    // The blocks to run, or none for all. Steps are then numbered among these alone.
    std::vector<uint32_t> only_blocks;
    std::string source;
};

// A buffer, or one block's copy of a shared variable; and whether its reads or its writes are meant.
struct MemoryRef {
    std::string name;
    std::optional<uint32_t> block;  // for shared memory
    bool reads = false;

    bool operator==(const MemoryRef&) const = default;
};

}  // namespace wb::replay
