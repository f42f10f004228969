// Which memories a launch has to show, and which of them a view means.
#pragma once

#include <vector>

#include "workbook/review.hpp"

namespace wb::workbook {

// The buffers; and then the shared variables, which only a review knows. `review` may be null.
std::vector<replay::Memory> memories_in(const Outcome& outcome, const Review* review);
// The one asked for, or else the first buffer that the kernel wrote to. It has no name if there is none.
replay::Memory choose_memory(const Outcome& outcome, const std::vector<replay::Memory>& all,
                             const replay::Memory& wanted);

}  // namespace wb::workbook
