// A launch that a whole program made, with its code and with its memory as that was just before.
#pragma once

#include "launch/launcher.hpp"

namespace wb::launch {

struct CapturedLaunch {
    BuildPointer build;
    Launch launch;                       // its parameters are all bytes, and its buffers follow them
    std::vector<std::string> arguments;  // as they are shown

    // Numbers that the configuration names take the place of the program's. Throws InputError if it names anything
    // else.
    void set_arguments(const LaunchConfig& config, LaunchResult& result) const;
};

// Empty if the launch can be repeated on a GPU, where its memory lies at other addresses.
std::string why_not_portable_to_gpu(const LaunchResult& result);

}  // namespace wb::launch
