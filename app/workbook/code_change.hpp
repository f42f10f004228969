// What a change of the code means for its launch.
#pragma once

#include <string>

#include "launch/launch_origin.hpp"

namespace wb::workbook {

// The names and parameters of the kernels, without spaces or comments. A launch suits code for as long as this stays.
std::string kernel_heads(std::string_view code);

// Keeps `launch` fit for `code`, which is to take the place of its own. Returns whether it must be chosen afresh.
bool adapt_to_code(launch::GuessedLaunch& launch, const std::string& code, bool pasted);

// A launch with as many dimensions as the code speaks of, for the time until the code compiles.
launch::LaunchConfig plain_launch(const compile::Source& source);

// Of a launch that an example, a workbook or a link gives.
launch::LaunchOrigin given_origin(const launch::LaunchConfig& config);

}  // namespace wb::workbook
