// A launch as a complete program: it makes and fills the buffers, launches, checks every call, and prints the buffers.
// The result must have run, or have been refused for its shape; the program then shows that error.
#pragma once

#include <string>

#include "launch/launcher.hpp"

namespace wb::exporting {

// `file_name` is for the comment that says how to build it.
std::string cuda_program(const launch::LaunchResult& result, const std::string& file_name);
// It is both C99 and C++.
std::string opencl_program(const launch::LaunchResult& result, const std::string& file_name);

}  // namespace wb::exporting
