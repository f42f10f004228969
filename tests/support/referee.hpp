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
    using Report = std::map<std::string, std::string>;  // by aspect, such as "findings" or "counters"

    struct Side {
        launch::LaunchResultPointer result;
        launch::DebugRunPointer debug_run;  // null if it did not run
        Report report;
    };

    // Checks that each aspect is the same, but for those in `excused`. Returns what clang gave.
    Side compare(const launch::LaunchConfig& config, const std::vector<std::string>& excused = {});

private:
    // Compiles only when the source changes.
    struct Tools {
        launch::BuildPointer build;
        launch::Launcher launcher;
        launch::DebugRunner debug_runner;

        Side run(const launch::LaunchConfig& config, bool with_clang);
    };

    Tools nvidia_, clang_;
};

}  // namespace wb::test
