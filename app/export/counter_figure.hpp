// The counters in an exported picture: the totals, the table of lines, and the pictures of the worst requests.
#pragma once

#include "export/column.hpp"
#include "launch/counters.hpp"

namespace wb::exporting {

// `counters` must outlive the column.
void add_counters(Column& column, const launch::Counters& counters, const launch::LaunchResult& result);

}  // namespace wb::exporting
