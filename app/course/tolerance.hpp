// How near a floating-point number must be to the solution's. Right code may add in another order, and so round
// differently, but wrong code must not pass because the numbers are small.
//
// A result may be off by `relative` times its own size. That is not enough where large terms cancel, since the rounding
// then belongs to the terms. So each cell also has a slack, which is measured: the solution runs again on inputs that
// are moved by a tenth of `relative`, and the cell may be off by twice as much as that moved it.
#pragma once

#include <optional>

#include "course/expectation.hpp"

namespace wb::course {

struct Tolerance {
    double relative = 1e-4;
    double absolute = 0;  // the only one that whole numbers get

    bool accepts(double value, double right, double slack) const;
};

// For each buffer of a launch that has run, the slack of each cell. Those of whole numbers, and those that the launch
// does not write, have none.
std::vector<std::vector<double>> measure_slack(const launch::LaunchResult& solved, Tolerance tolerance,
                                               const std::stop_token& cancel);

// The index of the first line in which two programs' outputs differ, by more than spaces and the rounding of numbers.
std::optional<size_t> first_different_line(std::string_view got, std::string_view wanted, Tolerance tolerance);

}  // namespace wb::course
