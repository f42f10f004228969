// The launch that a file's own host code makes.
#pragma once

#include "launch/guess/clues.hpp"

namespace wb::launch::guess {

// A launch that is too large to show at once keeps its block, and the constants that its size comes from are made
// smaller. Each keeps its remainder by the block, so a grid that is rounded down still is.
struct FileLaunch {
    HostLaunch launch;
    bool is_scaled = false;
    bool is_too_large = false;  // and could not be scaled, so only its block counts
};

std::optional<FileLaunch> file_launch(const SourceCode& code, const signature::Kernel& kernel, const Clues& clues);

std::optional<Dim3> as_extent(const HostValue& value);

}  // namespace wb::launch::guess
