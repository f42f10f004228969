// How many launches a long run still has to make. Only the program knows, so a harmless copy of it runs on ahead, with
// kernels that do nothing, and counts them. A loop that ends on a kernel's result may not end in the copy, or may end
// too soon. Then there is no estimate, or none after the launches that were counted.
#pragma once

#include "runtime/modules.hpp"

namespace wb::runtime {

bool has_looked_ahead();
// Just before a launch runs. It returns in the program and in the copy.
void look_ahead();
// In the copy, counts the launch and returns true.
bool only_counts(const Kernel& kernel, const Shape& shape);

void note_launch_time(const Kernel& kernel, const Shape& shape, double seconds);
// Fills in what is expected after the launch in progress.
void add_estimate(const Kernel& kernel, journal::LaunchProgress& progress);

}  // namespace wb::runtime
