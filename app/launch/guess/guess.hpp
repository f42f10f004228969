// Choosing the launch that a kernel opens with, and telling which findings may come from that choice.
// docs/first-launch.md gives the rules. All of it is for a background thread, and needs a build that has a module.
#pragma once

#include "launch/debug_run.hpp"
#include "launch/launch_origin.hpp"

namespace wb::launch {

// The file's own launch if it can be read, and otherwise the best of a few that are tried. Of `start` it keeps what
// the learner chose. The file may name an instance of a template, which `compiler` then builds.
GuessedLaunch first_launch(compile::Compiler& compiler, const BuildPointer& build, GuessedLaunch start,
                           const std::stop_token& cancel = {});

// The best launch that changes only the parts of `start` that are a guess.
GuessedLaunch best_launch(const BuildPointer& build, const GuessedLaunch& start, const std::stop_token& cancel = {});

// For `trace`: the same grid, block and numbers, with other buffers if the inferred ones are too small.
LaunchConfig with_fitting_buffers(const BuildPointer& build, const LaunchConfig& config);

// Another launch in which some findings do not come about.
struct Doubt {
    GuessedLaunch better;
    std::string change;          // what differs, for a button
    std::vector<Fault> cleared;  // of the findings

    bool clears(const analysis::Finding& finding) const;
};

// Nothing if the findings of `debug_run`, which is of `shown`, owe nothing to a guess.
std::optional<Doubt> doubt_about(const DebugRun& debug_run, const GuessedLaunch& shown, DebugRunner& runner,
                                 const std::stop_token& cancel = {});

}  // namespace wb::launch
