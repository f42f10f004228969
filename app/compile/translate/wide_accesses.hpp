// The optimiser takes a float4 apart into four loads or stores. This finds those that nvcc would make as one again,
// which decides the counters, and whether an address is misaligned.
#pragma once

#include "compile/translate/facts.hpp"

namespace wb::compile::backend {

struct WideAccess {
    // One for each element. A load has null for those that nothing wants.
    std::vector<const ir::Instruction*> members;
    const ir::Instruction* leader = nullptr;  // where it is made: at the first load, or the last store
    int64_t shift = 0;                        // from the leader's address to its own
    Scalar element;

    Fields fields() const;
};

// By each of their members.
using WideAccesses = std::unordered_map<const ir::Instruction*, std::shared_ptr<const WideAccess>>;
WideAccesses wide_accesses_of(const ir::Function& function, const Facts& facts);

}  // namespace wb::compile::backend
