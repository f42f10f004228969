// A program that is started by itself has nobody to read its journal.
#pragma once

namespace wb::runtime {

// Turns this process into Warpbook, which starts the program afresh with the same arguments, and prints the findings.
// It must be called before any of the program's own code has run.
[[noreturn]] void start_supervisor();

}  // namespace wb::runtime
