// Launches one configuration after another and waits for each: for checking and exporting, where no window waits.
#pragma once

#include <deque>
#include <stop_token>
#include <string>

#include "launch/debug_run.hpp"

namespace wb::launch {

// For one thread at a time. It keeps its latest builds, so that new dimensions need no compiler.
class Runner {
public:
    BuildPointer build_for(const LaunchConfig& config, const std::stop_token& cancel = {});
    LaunchResultPointer launch(const LaunchConfig& config, const std::stop_token& cancel = {});

    // `result` must have run.
    DebugRunPointer debug_run(const LaunchResultPointer& result, const std::stop_token& cancel = {});

private:
    compile::Compiler compiler_;
    Launcher launcher_;
    DebugRunner debug_runner_;
    std::deque<std::pair<std::string, BuildPointer>> builds_;  // with the kernel that each was asked for
};

}  // namespace wb::launch
