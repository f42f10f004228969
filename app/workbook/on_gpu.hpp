// The same launch on a real GPU. It always follows the CPU engine, whose findings say whether it is safe to send.
#pragma once

#include "analysis/links.hpp"
#include "engine/gpu/engine.hpp"
#include "workbook/launcher.hpp"

namespace wb::workbook {

struct GpuOutcome {
    OutcomePointer of;  // the launch that this one repeats
    std::string error;  // empty if the rest is good
    Traced traced;
    analysis::Comparison comparison;
    double recorded_ms = 0;
    std::optional<double> unguarded_ms;

    bool ran() const { return error.empty(); }
    // The kernel's time, what the guards caught, and how it compares.
    std::string summary() const;
};

// The last two are as for gpu::Engine::run.
GpuOutcome launch_on_gpu(gpu::Engine& engine, const OutcomePointer& outcome, const std::stop_token& cancel = {},
                         const std::function<Trace()>& recycled = {});

}  // namespace wb::workbook
