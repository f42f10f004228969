// One launch, written for Warpbook in CUDA and for its peers in OpenCL C.
#pragma once

#include "launch/launch_config.hpp"

namespace wb {

struct Workload {
    std::string name;
    launch::LaunchConfig config;
    std::string opencl;  // of a kernel called `work`, whose buffers come first and hold 4-byte cells
    size_t buffers = 1;
    std::optional<int> size;  // its last argument, if it has one
};

// Each is the median time of a launch, in milliseconds, without starting or compiling; nothing if it is not installed.
std::optional<double> oclgrind_ms(const Workload& work);
std::optional<double> pocl_ms(const Workload& work);

// The three of the engine's benchmarks.
std::vector<Workload> engine_workloads();
double relaunch_ms(launch::LaunchConfig config, bool checks);

void measure_engines();

}  // namespace wb
