// The mistakes of a run, on the host and in kernels, put into words. Backticks mark code.
#pragma once

#include "program/run_record.hpp"

namespace wb::program {

struct Finding {
    std::string cause;  // an error page's; empty for a kernel's fault that has none
    Location where;
    std::string title, message, advice;
    bool warning = false;    // the results may be right all the same
    uint64_t step = 0;       // its number, or 0
    bool in_kernel = false;  // so that the step is a launch to look inside
};

// Errors come first. What can only be judged at the end, such as a leak, waits until the record is over.
std::vector<Finding> findings_of(const RunRecord& record);

}  // namespace wb::program
