// A second look at a launch, through a -G build. The optimiser drops and merges accesses, so only that build can be
// stepped by source line, and only it shows every mistake in the source as written.
#pragma once

#include "launch/launcher.hpp"
#include "replay/replay.hpp"

namespace wb::launch {

inline constexpr uint32_t kMaxDebugThreads = 65'536;

struct DebugRun {
    LaunchResultPointer of;
    replay::ReplayInput input;
    std::vector<analysis::Finding> findings;
    bool as_written = false;  // otherwise all of this follows the optimised code
};
using DebugRunPointer = std::shared_ptr<const DebugRun>;

// One debug run at a time. Keeps the -G build of the latest source.
class DebugRunner {
public:
    // `result` must have run. Launches past kMaxDebugThreads, and code that -G cannot build, keep the optimised code.
    DebugRunPointer debug_run(const LaunchResultPointer& result, const std::stop_token& cancel = {});

private:
    void run_debug_build(DebugRun& debug_run, const std::stop_token& cancel);

    compile::Compiler compiler_;
    std::shared_ptr<const ptx::Module> optimised_, stepping_;
};

}  // namespace wb::launch
