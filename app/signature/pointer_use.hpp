// What a kernel does through each of its parameters, read from its PTX. It guides the choice of default arguments.
#pragma once

#include <vector>

#include "ptx/module.hpp"

namespace wb::signature {

struct PointerUse {
    bool addressed = false;  // an address is worked out from it
    bool read = false;       // or passed to a function, which might read
    bool atomic = false;
    bool written = false;  // or its address goes where it cannot be followed
    ptx::Type element;     // of an access through it
    uint64_t stride = 0;   // the bytes that an index into it is multiplied by; 0 if unknown
};

std::vector<PointerUse> pointer_uses(const ptx::Function& kernel);

// The same for a variable of the module, in the kernel and in every function that the kernel might call.
PointerUse variable_use(const ptx::Module& module, const ptx::Function& kernel, const ptx::Variable& variable);

}  // namespace wb::signature
