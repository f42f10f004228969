// One launch of a whole program, on the CPU engine.
#pragma once

#include "runtime/reachable_memory.hpp"

namespace wb::runtime {

// Returns the error that the launch itself gives. One that its kernel causes is left pending.
cudaError_t launch(Device& gpu, ApiCall& call, Kernel& kernel, Shape shape, size_t shared_bytes, void** arguments);

// Leaves the trace in the device's.
void execute(Device& gpu, Kernel& kernel, const Launch& launch, cpu::RunOptions options,
             const journal::LaunchRecord& launched);

// Second looks at a launch that has run, and whose trace is the device's. Each keeps to a share of the run's time.
// The first returns the faults of both builds, with their causes.
std::vector<Fault> check_source(Device& gpu, Kernel& kernel, const Launch& launch, const cpu::RunOptions& options,
                                journal::LaunchRecord& launched);
void check_order(Device& gpu, Kernel& kernel, const Launch& launch, const cpu::RunOptions& options,
                 journal::LaunchRecord& launched);
void find_gaps(Kernel& kernel, const Launch& launch, ReachableMemory& memory, journal::LaunchRecord& launched);

// Says what each bad pointer was, and returns the error that a GPU would give for these faults.
cudaError_t classify_faults(Device& gpu, Kernel& kernel, const Launch& launch, const std::vector<Fault>& faults,
                            journal::LaunchRecord& launched);

// Saves the launch as it was before it ran, if the plan has room for it.
bool save_launch(Device& gpu, Kernel& kernel, const Launch& launch, ReachableMemory& memory, const journal::LaunchRecord& launched);

}  // namespace wb::runtime
