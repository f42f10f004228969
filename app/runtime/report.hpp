// The runtime's end of the journal.
#pragma once

#include "journal/journal.hpp"

namespace wb::runtime {

const journal::RunPlan& plan();
void report(const journal::JournalEntry& entry);
void report(uint32_t mark, const platform::Crash& crash);  // safe in a signal handler
std::vector<uint32_t> frames_here();

// Ends the program, since to carry on would be to run it wrongly.
[[noreturn]] void refuse(std::string message, std::string file = {}, uint32_t line = 0);

}  // namespace wb::runtime
