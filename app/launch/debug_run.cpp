#include "launch/debug_run.hpp"

namespace wb::launch {
namespace {

// Replays are watched, and so slower, and an endless loop shows all there is to see early on.
constexpr uint64_t kEndlessLoopSteps = limits::kSteps / 100;

bool has(const std::vector<Fault>& faults, FaultKind kind) {
    return std::ranges::count(faults, kind, &Fault::kind) != 0;
}

// -G copies a struct whole, so an unwritten member passes for padding. The optimised code shows whether it is used.
void keep_unwritten_members(const std::vector<Fault>& first, const cpu::Program& stepping, std::vector<Fault>& faults) {
    for (const Fault& fault : first) {
        const auto copies = [&](const cpu::Site& site) { return site.line == fault.actor.line && site.padding != 0; };
        const auto known = [&](const Fault& other) {
            return other.kind == fault.kind && other.actor.line == fault.actor.line;
        };
        if (fault.kind == FaultKind::UninitializedRead && std::ranges::any_of(stepping.sites, copies) &&
            std::ranges::none_of(faults, known))
            faults.push_back(fault);
    }
}

std::shared_ptr<const cpu::Program> decode_for_stepping(const std::shared_ptr<const ptx::Module>& module,
                                                        const signature::Kernel& kernel) {
    return std::make_shared<cpu::Program>(cpu::decode(module, kernel.symbol, {.stepping = true}));
}

}  // namespace

DebugRunPointer DebugRunner::debug_run(const LaunchResultPointer& result, const std::stop_token& cancel) {
    const DialectScope dialect_scope(result->build->request.source.dialect());
    DebugRun debug_run{result, {.launch = result->launch}, result->findings};
    for (const signature::Parameter& parameter : result->kernel->parameters)
        debug_run.input.parameter_names.push_back(parameter.name);
    if (has(result->traced.trace.faults, FaultKind::EndlessLoop)) debug_run.input.step_budget = kEndlessLoopSteps;
    if (result->launch.shape.threads() <= kMaxDebugThreads) run_debug_build(debug_run, cancel);
    if (!debug_run.as_written) debug_run.input.program = decode_for_stepping(result->build->module, *result->kernel);
    return std::make_shared<DebugRun>(std::move(debug_run));
}

void DebugRunner::run_debug_build(DebugRun& debug_run, const std::stop_token& cancel) try {
    const LaunchResult& result = *debug_run.of;
    if (optimised_ != result.build->module) {
        stepping_ = build_with_debug_info(compiler_, *result.build, cancel)->module;
        optimised_ = stepping_ || !cancel.stop_requested() ? result.build->module : nullptr;
    }
    if (!stepping_ || stepping_->find(result.kernel->symbol) == nullptr) return;
    debug_run.input.program = decode_for_stepping(stepping_, *result.kernel);
    const std::vector<Fault>& first = result.traced.trace.faults;
    if (result.launch.checks && !has(first, FaultKind::EndlessLoop)) {
        cpu::Engine engine;
        Trace trace;
        engine.run(*debug_run.input.program, result.launch, trace,
                   {.cancel = cancel, .step_budget = result.step_budget});
        if (cancel.stop_requested()) return;
        // Either the optimiser removed an endless loop, or -G has only made a long one too long.
        if (has(trace.faults, FaultKind::EndlessLoop)) {
            Trace brief;
            engine.run(cpu::decode(result.build->module, result.kernel->symbol), result.launch, brief,
                       {.cancel = cancel, .step_budget = std::min(kEndlessLoopSteps, result.step_budget / 20)});
            if (has(brief.faults, FaultKind::EndlessLoop)) return;
            debug_run.input.step_budget = kEndlessLoopSteps;
        }
        // Only the optimised code moves a vector in one access, and it is the one that a GPU would run.
        if (!has(trace.faults, FaultKind::Misaligned))
            std::ranges::copy_if(first, std::back_inserter(trace.faults),
                                 [](const Fault& fault) { return fault.kind == FaultKind::Misaligned; });
        keep_unwritten_members(first, *debug_run.input.program, trace.faults);
        debug_run.findings = analysis::findings_of(trace);
    }
    debug_run.as_written = true;
} catch (const Unsupported&) {
    return;  // the optimised code ran, and stands
}

}  // namespace wb::launch
