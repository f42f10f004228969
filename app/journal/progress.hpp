// How far a learner's program has got.
#pragma once

#include <cereal/types/string.hpp>

namespace wb::journal {

struct LaunchProgress {
    uint32_t launch = 0;
    std::string kernel;
    uint32_t finished = 0, blocks = 0;
    double seconds = 0;

    // The launches that are expected after this one, and the time that they need. See runtime/look_ahead.hpp.
    uint64_t later_launches = 0;
    double later_seconds = 0;

    // What makes it long: how often this kernel is launched in all, its threads, and its largest integer argument.
    uint64_t repeats = 0, threads = 0, size = 0;
    std::string size_parameter;

    void serialize(auto& a) {
        a(launch, kernel, finished, blocks, seconds, later_launches, later_seconds, repeats, threads, size,
          size_parameter);
    }
};

}  // namespace wb::journal
