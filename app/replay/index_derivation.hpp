// "Why this cell?": the index of an access as an expression, found by following one thread's instructions.
// It is right for any code, since nothing is read from the source. Variables give way to what they were computed from,
// and a value that cannot be followed, such as a float turned into an int, stands as its number.
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

struct IndexDerivation {
    uint32_t line = 0;
    int64_t cell = 0;
    std::string names, numbers;  // "threadIdx.x + threadIdx.y * gridDim.x" and "5 + 3 * 1"

    // The two and the cell, without any that would repeat another.
    std::vector<std::string> stages() const;
    std::string text() const;
};

// The first `most` of the thread's accesses to the memory, or of those that reach `cell`.
std::vector<IndexDerivation> derive_indices(const ReplayInput& input, const MemoryRef& memory, ThreadNumber thread,
                                            std::optional<int64_t> cell, size_t most,
                                            const std::stop_token& cancel = {});

}  // namespace wb::replay
