// The same launch on a real GPU. It always follows the CPU engine, whose findings say whether it is safe to send.
#pragma once

#include "analysis/write_index.hpp"
#include "engine/gpu/engine.hpp"
#include "launch/launcher.hpp"

namespace wb::launch {

struct GpuLaunchResult {
    LaunchResultPointer of;  // the launch that this one repeats
    std::string error;       // empty if the rest is good
    CountedTrace traced;
    analysis::Comparison comparison;
    double recorded_ms = 0;
    std::optional<double> unguarded_ms;

    bool ran() const { return error.empty(); }
    // The kernel's time, what the guards caught, and how it compares.
    std::string summary() const;
};

// Why a launch with these faults on the CPU engine is kept off the GPU, where no guard would contain them. Empty if it
// may go.
std::string why_unsafe_for_gpu(const std::vector<Fault>& faults);

// The last two are as for gpu::Engine::run.
GpuLaunchResult launch_on_gpu(gpu::Engine& engine, const LaunchResultPointer& on_cpu,
                              const std::stop_token& cancel = {}, const std::function<Trace()>& recycled = {});

}  // namespace wb::launch
