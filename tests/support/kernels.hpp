// Compiling and launching kernels in tests. Tests run in the folder tests/.
#pragma once

#include <doctest/doctest.h>

#include "launch/launcher.hpp"
#include "support/skip.hpp"

namespace wb::test {

struct TestLaunch {
    Dim3 grid, block;
    std::vector<std::string> arguments;  // the first ones; the rest are inferred
    uint32_t shared_bytes = 0, seed = 0;
};

compile::Compiler& compiler();
launch::BuildPointer compiled(const std::string& code);  // must compile
launch::LaunchConfig config_for(const launch::Build& build, const TestLaunch& call);
launch::LaunchResultPointer launched(const launch::BuildPointer& build, const TestLaunch& call);
launch::LaunchResultPointer ran(const std::string& code, const TestLaunch& call);  // must run

std::vector<double> values_of(const BufferTrace& buffer);
// "race:4 assert:7"
std::string summary_of(const std::vector<analysis::Finding>& findings);

}  // namespace wb::test
