#include "launch/debug_run.hpp"

#include <ranges>

#include "engine/cpu/debug/source_checks.hpp"
#include "engine/cpu/order_check.hpp"
#include "ptx/declared_arrays.hpp"
#include "text/text.hpp"

namespace wb::launch {
namespace {

using analysis::SourceCoverage;

// Replays are watched, and so slower, and an endless loop shows all there is to see early on.
constexpr uint64_t kEndlessLoopSteps = limits::kSteps / 100;
constexpr uint32_t kSampledThreads = 8192;

bool has(const std::vector<Fault>& faults, FaultKind kind) {
    return std::ranges::count(faults, kind, &Fault::kind) != 0;
}

std::shared_ptr<const cpu::Program> decode_for_stepping(const std::shared_ptr<const ptx::Module>& module,
                                                        const signature::Kernel& kernel) {
    return std::make_shared<cpu::Program>(cpu::decode(module, kernel.symbol, {.stepping = true}));
}

bool calls_itself(const ptx::Function& function) {
    return std::ranges::any_of(function.body, [&](const ptx::Instruction& in) {
        return in.opcode == "call" && std::ranges::count(in.operands, function.name, &ptx::Operand::name) != 0;
    });
}

// The members of a struct, if they have one type, are one more dimension. More than three are laid out as one.
void declare_shapes(std::vector<BufferSpec>& declared, const ptx::DeclaredArrays& arrays) {
    for (const auto& [name, array] : arrays) {
        if (!array.scalar) continue;
        std::vector<uint32_t> lengths = array.dimensions;
        if (const uint32_t members = array.element_bytes / size_of(*array.scalar); members > 1)
            lengths.push_back(members);
        BufferSpec spec{name, *array.scalar};
        for (int axis = 0; const uint32_t length : std::views::reverse(lengths))
            spec.extent[lengths.size() > 3 ? 0 : axis++] *= length;
        std::erase_if(declared, [&](const BufferSpec& flat) { return flat.name == spec.name; });
        declared.push_back(std::move(spec));
    }
}

// Cells that are left out get a note only with a cause, since the summary counts them anyway.
void add_notes(DebugRun& debug_run, const std::stop_token& cancel) {
    const LaunchResult& result = *debug_run.of;
    const Trace& trace = result.traced.trace;
    const analysis::CauseFinder causes = result.cause_finder();
    for (size_t i = 0; i < trace.buffers.size() && debug_run.notes.empty(); ++i) {
        const BufferSpec& spec = trace.buffers[i].spec;
        const analysis::Gap gap = causes.gap_in(static_cast<int>(i), trace.buffers[i].touched, size_of(spec.type));
        if (const analysis::CauseText text = analysis::describe(gap.cause); gap.cause)
            debug_run.notes.push_back(
                {gap.cause.line, text.title, fmt::format("{} {} {}", describe(gap, spec.name), text.why, text.repair)});
    }
    const cpu::Program program = cpu::decode(result.build->module, result.kernel->symbol);
    if (const auto order = cpu::find_order_dependence(program, result.launch, trace, {.cancel = cancel}))
        debug_run.notes.push_back(analysis::note_on_order(order->line, order->adds_floats, result.kernel->name));
}

}  // namespace

std::string DebugRun::all_clear() const {
    std::string text =
        tr("In this launch, no thread goes out of bounds, uses an unset value or races with another. Whether "
           "the values are the ones that you want is not checked.");
    for (const std::string& limit : analysis::unchecked_in(of->build->request.source.text, coverage))
        text += " " + limit;
    if (!of->build->module->resident && std::ranges::any_of(of->build->module->functions, calls_itself))
        text += " " + tr("On a GPU the recursion may need more stack than was counted here.");
    if (!of->build->why_not_nvcc.empty()) text += " " + tr("nvcc could not check the code, and may refuse it.");
    return text;
}

replay::ReplayInput DebugRun::input_as_written() const {
    replay::ReplayInput made = input;
    if (debug_program) made.program = debug_program;
    return made;
}

replay::ReplayInput optimised_replay_input(const LaunchResult& result) {
    return {.program = decode_for_stepping(result.build->module, *result.kernel), .launch = result.launch};
}

DebugRunPointer DebugRunner::debug_run(const LaunchResultPointer& result, const std::stop_token& cancel) {
    const DialectScope dialect_scope(result->build->request.source.dialect());
    DebugRun debug_run{
        result, {.launch = result->launch, .parameter_names = result->kernel->parameter_names()}, result->findings};
    debug_run.input.source = result->build->request.source.text;
    for (const signature::Variable& variable : result->kernel->variables)
        debug_run.input.declared.push_back({variable.name, variable.scalar, {variable.cells}});
    if (has(result->traced.trace.faults, FaultKind::EndlessLoop)) debug_run.input.step_budget = kEndlessLoopSteps;
    run_debug_build(debug_run, cancel);
    if (!debug_run.as_written) debug_run.input.program = decode_for_stepping(result->build->module, *result->kernel);
    if (result->launch.checks && debug_run.findings.empty() && !cancel.stop_requested()) add_notes(debug_run, cancel);
    return std::make_shared<DebugRun>(std::move(debug_run));
}

void DebugRunner::run_debug_build(DebugRun& debug_run, const std::stop_token& cancel) try {
    const LaunchResult& result = *debug_run.of;
    if (optimised_ != result.build->module) {
        stepping_ = build_with_debug_info(compiler_, *result.build, cancel)->module;
        optimised_ = stepping_ || !cancel.stop_requested() ? result.build->module : nullptr;
    }
    if (!stepping_ || stepping_->find(result.kernel->symbol) == nullptr) return;
    declare_shapes(debug_run.input.declared, ptx::declared_arrays(*stepping_, result.kernel->symbol));
    debug_run.debug_program = debug_run.input.program = decode_for_stepping(stepping_, *result.kernel);
    const std::vector<Fault>& first = result.traced.trace.faults;
    bool whole = result.launch.shape.threads() <= kMaxDebugThreads;
    // The blocks of a cooperative launch need each other, so a sample of them would go wrong.
    if (result.launch.checks && !has(first, FaultKind::EndlessLoop) && (whole || !result.launch.cooperative)) {
        cpu::Engine engine;
        Trace trace;
        Launch launch = result.launch;
        launch.records = whole;  // which would double the memory of a large launch
        cpu::run_with_source_checks(
            engine, *debug_run.input.program, launch, result.build->request.source.text, trace,
            {.cancel = cancel,
             .step_budget = whole ? result.step_budget : 10 * kEndlessLoopSteps,
             .only_blocks = whole ? std::vector<uint32_t>{} : cpu::sample_of_blocks(launch.shape, kSampledThreads)});
        if (cancel.stop_requested()) return;
        // Either the optimiser removed an endless loop, or -G has only made a long one too long.
        if (whole && has(trace.faults, FaultKind::EndlessLoop)) {
            whole = result.traced.trace.steps < std::min(kEndlessLoopSteps, result.step_budget / 20);
            if (whole) debug_run.input.step_budget = kEndlessLoopSteps;
        }
        trace.faults = cpu::merge_faults(first, std::move(trace.faults), *debug_run.input.program, whole);
        result.cause_finder().explain(trace.faults);
        debug_run.findings = analysis::findings_of(trace);
        debug_run.coverage = whole ? SourceCoverage::Whole : SourceCoverage::Sample;
    }
    debug_run.as_written = whole;
} catch (const Unsupported&) {
    return;  // the optimised code ran, and stands
}

}  // namespace wb::launch
