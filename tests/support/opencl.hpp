// OpenCL kernels in tests, and those in tests/data/opencl that cover the built-ins.
#pragma once

#include <string>
#include <vector>

#include "support/kernels.hpp"

namespace wb::test {

launch::LaunchResultPointer launched_opencl(const std::string& code, const TestLaunch& call);

// The last kernel of each file, launched as its first line says: "// grid 2 | block 8,4 | ARGUMENT | ...".
std::vector<launch::LaunchResultPointer> opencl_samples();

}  // namespace wb::test
