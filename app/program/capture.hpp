// A saved launch of a program, as a configuration that a workbook can launch again, change, step through and repeat on
// a GPU.
#pragma once

#include "launch/launch_config.hpp"
#include "program/run_record.hpp"

namespace wb::program {

// The launch must have been saved. Reads its memory from disk, and throws std::runtime_error if that fails.
launch::LaunchConfig config_of(const std::shared_ptr<const Executable>& executable,
                               const journal::LaunchRecord& launched);

}  // namespace wb::program
