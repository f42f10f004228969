// "Why this cell?": the index of an access as an expression, found by following one thread's instructions.
// It is right for any code, since nothing is read from the source. A value that cannot be followed, such as a float
// turned into an int, stands as its number.
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

// An index or a variable in the learner's own names, and then each of those in the same way, down to the built-ins.
struct NamedExpression {
    std::string variable;  // empty for the index itself
    uint32_t line = 0;     // that computed it
    int64_t value = 0;
    std::string names, numbers;          // "row * n + col" and "2 * 8 + 5"
    std::vector<NamedExpression> parts;  // a variable that is used again is unfolded only where it first appears

    std::vector<std::string> stages() const;  // the variable, the two and the value, without repeats
    std::string text() const;
};

struct IndexDerivation {
    uint32_t line = 0;
    int64_t cell = 0;
    std::string names, numbers;  // "threadIdx.x + threadIdx.y * gridDim.x" and "5 + 3 * 1"
    NamedExpression as_written;  // it has no parts if it names no variable, as in optimised code

    // The two and the cell, without any that would repeat another.
    std::vector<std::string> stages() const;
    std::string text() const;
};

// The first `most` of the thread's accesses to the memory, or of those that reach `cell`.
std::vector<IndexDerivation> derive_indices(const ReplayInput& input, const MemoryRef& memory, ThreadNumber thread,
                                            std::optional<int64_t> cell, size_t most,
                                            const std::stop_token& cancel = {});

}  // namespace wb::replay
