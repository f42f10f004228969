// The grids and problem sizes that are worth trying with one block.
//
// They are chosen so that a mistake shows. There are several blocks, no two sizes are equal, and a size does not fill
// the last block, unless Clues::needs_whole_blocks.
#pragma once

#include "launch/guess/clues.hpp"

namespace wb::launch::guess {

struct Plan {
    Shape shape;
    Dim3 extent;
    std::vector<Size> sizes;             // each with its value
    std::map<std::string, int> follows;  // as in LaunchOrigin
    bool is_partial = false;             // the grid covers only the start of a problem that is too large
    // For a kernel that lacks its check: the elements along x, and how many the grid covers with its spare threads.
    uint64_t wanted = 1, covered = 1;
};

// What the learner or the file has settled, beside the values in Clues::sizes.
struct Settled {
    std::optional<Dim3> grid, extent;
};

// The likeliest first.
std::vector<Plan> plans_for(const Clues& clues, const BlockChoice& choice, const Settled& settled);

}  // namespace wb::launch::guess
