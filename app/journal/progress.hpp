// How far a learner's program has got.
#pragma once

#include <cereal/types/string.hpp>

namespace wb::journal {

struct LaunchProgress {
    uint32_t launch = 0;
    std::string kernel;
    uint32_t finished = 0, blocks = 0;
    double seconds = 0;

    void serialize(auto& a) { a(launch, kernel, finished, blocks, seconds); }
};

}  // namespace wb::journal
