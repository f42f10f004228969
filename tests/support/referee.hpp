// NVIDIA's compiler referees clang with Warpbook's translator: one launch through both, and all that a learner sees of
// it.
#pragma once

#include <map>

#include "launch/debug_run.hpp"

namespace wb::test {

// While one lives, everything is compiled as --compiler clang would. It skips the test where there is no clang.
class WithClang {
public:
    explicit WithClang(bool chosen = true);
    WithClang(const WithClang&) = delete;
    WithClang& operator=(const WithClang&) = delete;
    ~WithClang();

private:
    bool before_;
};

class Referee {
public:
    // The lessons and the built-in kernels are watched line by line. Elsewhere a loop or a switch may have other jumps.
    enum class Steps : uint8_t { Compared, Ignored };
    explicit Referee(Steps steps) : steps_(steps) {}

    struct Side {
        launch::LaunchResultPointer result;
        launch::DebugRunPointer debug_run;  // null if it did not run
    };

    // Checks that each aspect, such as "findings" or "counters", is the same, but for those that
    // data/referee/differences.txt lists under `name`. Returns what clang gave.
    Side compare(const std::string& name, const launch::LaunchConfig& config);

private:
    struct Tools {
        launch::BuildPointer build;
        launch::Launcher launcher;
        launch::DebugRunner debug_runner;
    };

    Side run(const launch::LaunchConfig& config, bool with_clang);

    Steps steps_;
    std::map<std::pair<std::string, bool>, Tools> tools_;  // by source and compiler, so that each is compiled once
};

}  // namespace wb::test
