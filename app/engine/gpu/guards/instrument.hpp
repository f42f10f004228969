// Adds recording and guards to PTX. Every access to global, generic or shared memory first asks the recorder, and is
// dropped if it would miss; every loop and call checks the clock now and then, and ends its thread when time is up.
#pragma once

#include <string>
#include <vector>

#include "ptx/module.hpp"
#include "trace/trace.hpp"

namespace wb::gpu {

inline constexpr const char* kTableSymbol = "wb_table";

struct GuardedSite {
    uint32_t line = 0;
    Space space = Space::Global;
    Access access = Access::Read;
    uint32_t size = 0;  // 0 for a check of the clock
};

struct Instrumented {
    std::string ptx;
    std::vector<GuardedSite> sites;
};

// Throws Unsupported for an instruction that is not whole, which inline assembly can make.
Instrumented instrument(const ptx::Module& module);

}  // namespace wb::gpu
