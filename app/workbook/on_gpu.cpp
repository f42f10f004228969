#include "workbook/on_gpu.hpp"

#include "text/text.hpp"
#include "workbook/captured.hpp"

namespace wb::workbook {

std::string GpuOutcome::summary() const {
    if (!ran()) return error;
    const auto time = [](double ms) { return ms < 1 ? tr("{:.1f} µs", ms * 1000) : tr("{:.2f} ms", ms); };
    std::string text = unguarded_ms ? tr("The kernel took {}. ", time(*unguarded_ms))
                                    : tr("The kernel took {}, with Warpbook's guards. ", time(recorded_ms));
    uint64_t dropped = 0;
    bool ended = false;
    for (const Fault& fault : traced.trace.faults) {
        ended |= fault.kind == FaultKind::Runaway;
        dropped += fault.kind == FaultKind::Runaway ? 0 : fault.count;
    }
    if (dropped != 0) text += tr_count(dropped, "{} stray access was dropped. ", "{} stray accesses were dropped. ");
    if (ended) text += tr("A loop was ended after {} seconds. ", limits::kGpuSeconds);
    return text + analysis::describe(comparison);
}

GpuOutcome launch_on_gpu(gpu::Engine& engine, const OutcomePointer& outcome, const std::stop_token& cancel,
                         const std::function<Trace()>& recycled) {
    const Speaking speaking(outcome->build->request.source.dialect());
    const Trace& reference = outcome->traced.trace;
    GpuOutcome result{.of = outcome, .error = gpu::reason_to_withhold(reference.faults)};
    if (result.ran()) result.error = reason_it_cannot_move(*outcome);
    if (!result.ran()) return result;
    const Build& build = *outcome->build;
    const bool proven_clean = reference.faults.empty() && outcome->launch.checks;
    gpu::Result ran = engine.run(
        {build.module->text, build.request.source.name, outcome->kernel->symbol, outcome->launch, proven_clean}, cancel,
        recycled);
    result.error = ran.error;
    result.traced.trace = std::move(ran.trace);
    if (!result.ran()) return result;
    result.traced.count();
    for (size_t i = 0; i < reference.buffers.size(); ++i)
        result.traced.coverage[i].orderly = outcome->traced.coverage[i].orderly;
    result.comparison = analysis::compare(reference, result.traced.trace);
    result.recorded_ms = ran.recorded_ms;
    result.unguarded_ms = ran.unguarded_ms;
    return result;
}

}  // namespace wb::workbook
