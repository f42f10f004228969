// Names each round by the source's own loop, as in "d = 8".
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

struct RoundStart {
    uint64_t operation = 0;             // of its first write, as BlockWrite counts them
    std::vector<ThreadNumber> writers;  // of that round, the first one first
};

// For each round, the variable that is the same in all its threads and that tells it from the other rounds of its line.
// It is empty where there is none.
std::vector<std::string> labels_of_rounds(const ReplayInput& input, const std::vector<RoundStart>& rounds,
                                          const std::stop_token& cancel);

}  // namespace wb::replay
