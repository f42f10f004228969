// How far a running program has got and how long it still needs, in words. Backticks mark code.
#pragma once

#include "program/run_record.hpp"

namespace wb::program {

std::string running_state(const RunRecord& record);
// Of the whole run where the launches to come are known, and otherwise of the launch in progress.
std::optional<double> fraction_done(const RunRecord& record);

}  // namespace wb::program
