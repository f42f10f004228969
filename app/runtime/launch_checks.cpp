// What is looked for in a launch besides the faults of its optimised run.
#include "engine/cpu/debug/source_checks.hpp"
#include "engine/cpu/order_check.hpp"
#include "runtime/launch.hpp"

namespace wb::runtime {
namespace {

using analysis::SourceCoverage;

// In steps of the engine. A -G run takes about ten for each one of the optimised run.
constexpr uint64_t kWorthRepeating = 500'000, kLongestBlock = 20'000'000, kAllowance = 10'000'000, kStepsToSetUp = 10'000;
constexpr uint32_t kMostThreads = 65'536;

analysis::CauseFinder cause_finder(Kernel& kernel, const Launch& launch) {
    return {*kernel.program().module, *kernel.program().kernel, kernel.signature().parameter_names(), launch};
}

// A library's kernel hands data over in ways of its own, which are not the learner's to repair.
bool is_learners(const Fault& fault) {
    if (fault.kind == FaultKind::Race)
        return fault.actor.line != 0 && fault.other.line != 0 && fault.space == Space::Global;
    return fault.actor.line != 0 && (fault.detail == FaultDetail::UnsetVariable ||
                                     fault.detail == FaultDetail::LeavesRow || fault.kind == FaultKind::DivisionByZero);
}

std::vector<Fault> with_debug_faults(Device& gpu, Kernel& kernel, Launch launch, cpu::RunOptions options,
                                     journal::LaunchRecord& launched) {
    const std::vector<Fault>& first = gpu.trace.faults;
    const cpu::Program* stepping = kernel.debug_program();
    launched.coverage = stepping != nullptr ? SourceCoverage::Sample : SourceCoverage::None;
    if (stepping == nullptr || (kernel.runs > 1 && gpu.debug_steps > kAllowance + gpu.steps / 16)) return first;
    const uint64_t affordable = launch.shape.threads() * kWorthRepeating / std::max<uint64_t>(gpu.trace.steps, 1);
    options.only_blocks =
        cpu::sample_of_blocks(launch.shape, static_cast<uint32_t>(std::min<uint64_t>(affordable, kMostThreads)));
    options.step_budget = kLongestBlock / std::clamp<size_t>(options.only_blocks.size(), 1, 8);
    const bool is_library = kernel.file().empty();
    launch.checks = true;
    // The optimised run has checked global memory, unless it was a library's.
    launch.records &= options.only_blocks.empty() || is_library;
    Trace trace;
    cpu::Engine engine;
    MemoryBefore before(gpu, *options.in_place, kernel.debug_memory_plan);
    cpu::run_with_source_checks(engine, *stepping, launch, kernel.source(), trace, before.lend(options));
    gpu.debug_steps += trace.steps + kStepsToSetUp;

    const bool whole = options.only_blocks.empty() && launch.records &&
                       std::ranges::count(trace.faults, FaultKind::EndlessLoop, &Fault::kind) == 0;
    if (whole) launched.coverage = SourceCoverage::Whole;
    if (is_library) std::erase_if(trace.faults, std::not_fn(is_learners));
    return cpu::merge_faults(first, std::move(trace.faults), *stepping, whole && !is_library);
}

}  // namespace

std::vector<Fault> check_source(Device& gpu, Kernel& kernel, const Launch& launch, const cpu::RunOptions& options,
                                journal::LaunchRecord& launched) {
    std::vector<Fault> faults = gpu.pending == cudaSuccess && !kernel.lines_in().empty()
                                    ? with_debug_faults(gpu, kernel, launch, options, launched)
                                    : gpu.trace.faults;
    if (!faults.empty() && !kernel.file().empty()) cause_finder(kernel, launch).explain(faults);
    return faults;
}

void check_order(Device& gpu, Kernel& kernel, const Launch& launch, const cpu::RunOptions& options,
                 journal::LaunchRecord& launched) {
    constexpr uint32_t kLaunches = 2;
    if (kernel.runs > kLaunches || kernel.file().empty() || !launched.faults.empty()) return;
    cpu::MemoryPlan plan = kernel.memory_plan;
    MemoryBefore before(gpu, *options.in_place, plan);
    launched.order = cpu::find_order_dependence(kernel.program(), launch, gpu.trace, before.lend(options),
                                                [&] { return before.differs_from_first_run(); });
}

void find_gaps(Kernel& kernel, const Launch& launch, ReachableMemory& memory, journal::LaunchRecord& launched) {
    constexpr uint32_t kMostStudied = 64;  // of one kernel's launches
    std::optional<analysis::CauseFinder> causes;
    for (size_t i = 0; i < memory.buffers().size(); ++i) {
        Allocation& allocation = *memory.buffers()[i];
        journal::ReachedBuffer& buffer = launched.buffers[i];
        const Touched& touched = memory.touched_in(i);
        const ByteSet reached = touched.all();
        if (reached.empty()) continue;
        const bool writes = !touched.written.empty() || !touched.updated.empty();
        // The size of a struct is only guessed, from how far apart the threads' accesses are.
        if (writes) allocation.element = buffer.holds_structs && buffer.element <= sizeof(double) ? 0 : buffer.element;
        // A kernel that reaches more or less from launch to launch is warming up, or working through a tree.
        const auto [earlier, bytes] = std::exchange(allocation.latest[writes ? 1 : 0], {&kernel, reached.size()});
        buffer.goes_on =
            (earlier == &kernel && bytes != reached.size()) ||
            (reached.size() != allocation.bytes && 2 * reached.within(allocation.left_out).size() >= reached.size());
        allocation.in_parts |= buffer.goes_on;
        if (reached.size() == allocation.bytes) continue;

        if (!causes && !kernel.file().empty() && kernel.gaps_studied++ < kMostStudied)
            causes.emplace(cause_finder(kernel, launch));
        buffer.gap.verdict = analysis::Gap::Verdict::Meant;
        if (causes)
            buffer.gap = causes->gap_in(static_cast<int>(i), touched, std::max(buffer.element, size_of(buffer.type)));
        if (writes) allocation.gaps_are_meant |= buffer.gap.verdict == analysis::Gap::Verdict::Meant;
        if (buffer.gap.verdict != analysis::Gap::Verdict::Suspect) continue;
        allocation.left_out = ByteSet({0, allocation.bytes}).without(reached);
        if (allocation.in_parts) buffer.gap.verdict = analysis::Gap::Verdict::Unclear;
    }
}

}  // namespace wb::runtime
