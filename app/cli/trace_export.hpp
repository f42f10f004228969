// `trace --export`: the flags as a slide.
#pragma once

#include "cli/report.hpp"

namespace wb::cli {

// What the export could not show goes to standard error. Throws InputError.
void export_launch(const TraceOptions& options, const launch::LaunchConfig& config, const Report& report);

}  // namespace wb::cli
