// Ending a test program that cannot run here. CTest reports it as skipped, unless a check has already failed.
#pragma once

#include <string>

namespace wb::test {

[[noreturn]] void skip_without_gpu(const std::string& reason);

// CI installs every tool, so where the variable CI is set this is a failure.
[[noreturn]] void skip_without_tool(const std::string& reason);

}  // namespace wb::test
