// What each operation of a program does to the sources of values. It is read once from the PTX instructions.
// Only data counts: an address, a branch, the lane that a shuffle reads and a member mask all choose, and pass nothing
// on.
#pragma once

#include "engine/cpu/debug/registers.hpp"

namespace wb::replay {

struct FlowRule {
    enum class Role : uint8_t {
        None,
        Compute,  // the results come from all the operands
        Move,     // likewise, byte for byte
        Select,   // from the chosen operand, and from the third if `counts_choice`
        Load,
        Sample,  // each result comes from all the texels that are read
        Store,
        Copy,  // from memory to memory
        Atomic,
        Shuffle,
        Gather,         // from the operand of every lane that takes part
        BarrierVote,    // from the operand of every thread of the block
        LibraryCall,    // that the engine computes itself
        LibraryBranch,  // inside a function of a header, whose result then comes from the condition too
    };
    // Registers are numbered within their function. Number 0 is any other operand, and never has a source.
    using Register = uint32_t;

    Role role = Role::None;
    bool completes = false;  // it is the instruction's last operation
    std::vector<Register> reads, writes;
    uint32_t element_bytes = 4;
    uint32_t offset = 0;               // of this access, in bytes from the instruction's first
    std::optional<cpu::Value> choice;  // of a Select
    bool counts_choice = false;
    bool is_vector = false;
    bool replaces = false;  // an Atomic that keeps nothing of the old value
};

struct FlowRules {
    explicit FlowRules(const cpu::Program& program);

    std::vector<FlowRule> of_operation;
    std::vector<uint32_t> registers;  // how many each function has
};

}  // namespace wb::replay
