// Tries launches of one kernel with small budgets, and keeps the best.
#pragma once

#include "launch/guess/buffer_sizes.hpp"
#include "launch/launch_origin.hpp"
#include "launch/launcher.hpp"

namespace wb::launch::guess {

struct Trial {
    GuessedLaunch launch;
    bool ran = false;
    size_t findings = 0;
    size_t misfits = 0;   // those of them that are not for want of a barrier
    double coverage = 0;  // the share of each buffer in use that is read or written, on average
    bool leaves_shared = false;

    bool is_good() const { return ran && findings == 0 && coverage > 0.7; }
};

class Search {
public:
    // The build must have the kernel that `start` names.
    Search(BuildPointer build, GuessedLaunch start, std::stop_token cancel);

    const SourceCode& code() const { return code_; }
    const signature::Kernel& kernel() const { return kernel_; }
    const Clues& clues() const { return clues_; }

    // `elements` are the sizes of the buffers that the file allocates.
    Trial best(const std::map<std::string, uint64_t>& elements = {});
    // `start`, with each input that is a guess as long as the kernel reads, if that may be what it was written for.
    GuessedLaunch padded();
    Trial judge(const GuessedLaunch& launch);

    GuessedLaunch start;

private:
    Settled settle(Clues& clues) const;
    Trial best_with(const Clues& clues, const BlockChoice& choice, const Settled& settled);
    Trial try_plan(const Clues& clues, const Plan& plan, const Settled& settled);
    GuessedLaunch with_numbers(const Clues& clues, const Plan& plan) const;
    std::map<std::string, uint64_t> reach(LaunchConfig config, uint64_t room);
    void try_other_contents(Trial& best);
    LaunchResultPointer run(LaunchConfig config);
    std::string fill_for(const signature::Parameter& pointer) const;
    bool is_spent() const;
    bool is_ours(const signature::Parameter& pointer) const;

    BuildPointer build_;
    std::stop_token cancel_;
    const signature::Kernel& kernel_;
    SourceCode code_;
    Clues clues_;
    Launcher launcher_;
    std::map<std::string, uint64_t> elements_;
    uint64_t work_ = 0;
};

}  // namespace wb::launch::guess
