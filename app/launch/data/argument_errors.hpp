// Says of each argument what is wrong with it, where a launch stops at the first.
#pragma once

#include "launch/launcher.hpp"

namespace wb::launch {

// By the name of the parameter or variable. `result` is the launch of `config`, and has a kernel.
std::map<std::string, std::string> errors_by_argument(const LaunchConfig& config, const LaunchResult& result);

}  // namespace wb::launch
