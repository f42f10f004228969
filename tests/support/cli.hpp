// The program, run from outside with no display and no GPU.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "platform/process.hpp"
#include "platform/system.hpp"

namespace wb::test {

inline platform::ProcessResult warpbook(std::vector<std::string> arguments) {
    arguments.insert(
        arguments.begin(),
        {"env", "DISPLAY=", "WAYLAND_DISPLAY=", "CUDA_VISIBLE_DEVICES=", platform::program_path("warpbook")});
    return platform::run_tool(arguments, {}, {std::chrono::minutes(10)});
}

}  // namespace wb::test
