// `trace --sources`: the cells that one cell's last value was computed from.
#pragma once

#include "cli/detail.hpp"

namespace wb::cli {

// Throws InputError for a cell that there is not.
void add_sources(DetailReport& detail, const launch::DebugRun& debug_run, const DetailOptions& options);

}  // namespace wb::cli
