// A result to compare a launch with: a lesson's solution's, or that of another kernel on the same arguments.
#pragma once

#include <functional>

#include "launch/launcher.hpp"

namespace wb::view {

struct ExpectedResult {
    std::string kernel;  // that gave it; empty for a lesson's solution
    Launch launch;       // that it is good for, in any order of threads
    // For each buffer of the launch. One with no cells is not compared.
    std::vector<BufferTrace> buffers;
    // The cells of that buffer that do not have their expected values, in rising order.
    std::function<std::vector<int64_t>(size_t buffer, const BufferTrace& got)> wrong_cells;

    bool applies_to(const Launch& other) const;
};
using ExpectedResultPointer = std::shared_ptr<const ExpectedResult>;

struct Differences {
    struct OfBuffer {
        std::string name;
        const BufferTrace& expected;
        std::vector<int64_t> cells;
    };

    ExpectedResultPointer expected;
    std::vector<OfBuffer> buffers;  // that were compared

    const OfBuffer* find(const std::string& name) const;
};
using DifferencesPointer = std::shared_ptr<const Differences>;

// The other kernels of the file that take the same arguments.
std::vector<std::string> possible_references(const launch::LaunchResult& result);
// Throws InputError if that kernel is not one of those, or has a finding with this launch.
ExpectedResultPointer run_reference(const launch::LaunchResult& result, const std::string& kernel,
                                    const std::stop_token& cancel = {});
DifferencesPointer differences_of(const launch::LaunchResult& result, ExpectedResultPointer expected);

}  // namespace wb::view
