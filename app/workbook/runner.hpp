// Launches one setup after another and waits for each: for checking and exporting, where no window waits.
#pragma once

#include <deque>
#include <stop_token>
#include <string>

#include "workbook/review.hpp"
#include "workbook/slide.hpp"

namespace wb::workbook {

// For one thread at a time. It keeps its latest builds, so that new dimensions need no compiler.
class Runner {
public:
    BuildPointer build_for(const Setup& setup, const std::stop_token& cancel = {});
    OutcomePointer launch(const Setup& setup, const std::stop_token& cancel = {});

    // For both, `outcome` must have run.
    ReviewPointer review(const OutcomePointer& outcome, const std::stop_token& cancel = {});
    // What the view shows, hidden or not. Null if the launch has no memory to show.
    SheetPointer sheet(const OutcomePointer& outcome, const View& view, const std::stop_token& cancel = {});

private:
    compile::Compiler compiler_;
    Launcher launcher_;
    Reviewer reviewer_;
    std::deque<std::pair<std::string, BuildPointer>> builds_;  // with the kernel that each was asked for
};

}  // namespace wb::workbook
