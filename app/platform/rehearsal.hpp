// A copy of this process that can do nothing but compute, to find out what the process is going to do.
#pragma once

#include <cstddef>
#include <cstdint>

namespace wb::platform {

struct Rehearsal {
    void* shared = nullptr;  // zeroed memory that both see; null if there can be no copy
    bool is_copy = false;
};

// Returns in both. The copy has only the calling thread and no open file, the system turns down whatever it asks beyond
// memory and the time, and it is ended after `seconds`.
Rehearsal start_rehearsal(size_t shared_bytes, uint32_t seconds);

}  // namespace wb::platform
