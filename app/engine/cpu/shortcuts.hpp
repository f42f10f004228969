// The loads and stores that most kernels spend their time on, for launches that run in place.
//
// In each half of a warp the lanes mostly go to one address, or to one after another. Once an operation has been
// through all the checks, its shortcut says where in memory the same checks would come to the same end. While it stays
// there, each half is checked and moved as one piece. Anything else goes the usual way, by Op::finish.
#pragma once

#include "engine/cpu/memory.hpp"
#include "engine/cpu/observer.hpp"

namespace wb::cpu {

// Null if such an access has no shortcut.
Handler shortcut_handler(Access kind, Simd simd, Pointer pointer, uint32_t element_bytes, uint32_t elements);

// For a request that has passed the checks. `unwritten_reads` counts its fault, if it read only unwritten memory.
void open_shortcut(Warp& warp, const Op& op, const MemoryRequest& request, uint64_t* unwritten_reads = nullptr);

}  // namespace wb::cpu
