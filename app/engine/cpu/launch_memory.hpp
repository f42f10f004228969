// Setting up a launch's global memory, and handing it over to the trace. Buffers are borrowed from the trace and given
// back, so a relaunch touches no fresh memory.
#pragma once

#include "engine/cpu/worker.hpp"

namespace wb::cpu {

// Throws InputError if the arguments do not fit the kernel's parameters.
Bytes pack_parameters(const Program& program, const Launch& launch);

void open_regions(const Program& program, const Launch& launch, Trace& trace, std::vector<Region>& regions,
                  InPlace* in_place);
void reset_regions(Attempt& run);  // before each attempt
size_t region_of_buffer(const Program& program, size_t buffer);
void close_regions(const Program& program, std::vector<Region>& regions, Trace& trace, bool keeps_symbols);

// A resident module's heap passes from launch to launch among the symbols.
void restore_heap(Worker& worker);
void save_heap(const Worker& worker);

// The region whose own address is nearest to `at`, unless that is too far to be an index gone wrong.
Region* placed_near(const Attempt& run, uint64_t at);

}  // namespace wb::cpu
