#include "runtime/launch.hpp"

#include "runtime/gpu_model.hpp"
#include "text/text.hpp"

namespace wb::runtime {
namespace {

void enter_in_stream(Device& gpu, ApiCall& call, Kernel& kernel, ReachableMemory& memory) {
    StreamOrder::Uses uses;
    memory.for_each([&](Allocation& allocation, cpu::LentMemory& lent) { uses.emplace_back(&allocation, std::move(lent.touched)); });
    Work work = gpu.work_of(call);
    work.talks_to_host = kernel.has_system_fence();
    gpu.order.submit(std::move(work), std::move(uses));
}

void commit(Device& gpu, ReachableMemory& memory, journal::LaunchRecord& launched) {
    Trace& trace = gpu.trace;
    auto buffer = launched.buffers.begin();
    memory.for_each([&](Allocation& allocation, const cpu::LentMemory& lent) {
        const ByteSet written = lent.touched.changed();
        if (!written.empty()) allocation.wrote(written);
        if (buffer != launched.buffers.end())
            buffer++->written = !written.empty() && plan().checks;
        else
            launched.shows_results |= !written.empty();
    });
    for (auto& [name, bytes] : trace.symbols) gpu.heap[name].swap(bytes);
    launched.shows_results |= !trace.output.empty();
    launched.output_cut = trace.output.size() >= limits::kOutputBytes;
    // A GPU's buffer for text is a ring too.
    gpu.text += trace.output;
    if (gpu.text.size() > limits::kLogBytes) gpu.text.erase(0, gpu.text.size() - limits::kLogBytes / 2);
}

}  // namespace

cudaError_t launch(Device& gpu, ApiCall& call, Kernel& kernel, Shape shape, size_t shared_bytes, void** arguments) {
    const cpu::Program& program = kernel.program();
    const auto shared = static_cast<uint32_t>(std::min<size_t>(shared_bytes, INT32_MAX));
    const bool shared_fits = shared <= kernel.dynamic_shared_limit();
    journal::LaunchRecord& launched =
        call.launch.emplace(journal::LaunchRecord{.number = ++gpu.launches,
                                                  .kernel = kernel.signature().name,
                                                  .file = kernel.file(),
                                                  .lines_in = kernel.lines_in(),
                                                  .shape = shape,
                                                  .shared_bytes = shared,
                                                  .counted_shared = shared_fits ? 0 : shared,
                                                  .limits = {program.static_shared_bytes, program.kernel->max_threads},
                                                  .registers = kernel.registers()});
    if (!shared_fits || analysis::find_illegal(shape, 0, launched.limits)) return fail(call, ApiMisuse::Shape);
    if (shape.block_threads() > kernel.max_threads())
        return fail(call, ApiMisuse::Registers, cudaErrorLaunchOutOfResources);
    if (gpu.pending != cudaSuccess || plan().skips_kernels) return cudaSuccess;

    // A library's kernel may count on the order in which a GPU starts blocks.
    Launch launch{.shape = shape,
                  .shared_bytes = shared,
                  .seed = kernel.file().empty() ? 0 : plan().seed,
                  .stack_bytes = static_cast<uint32_t>(gpu.limits.at(cudaLimitStackSize))};
    for (const cpu::Function& function : program.functions)
        if (const auto known = plan().frame_bytes.find(function.source->name); known != plan().frame_bytes.end())
            launch.frame_bytes.insert(*known);
    analysis::require_within_limits(launch);
    ReachableMemory memory(gpu, kernel, launch, launched, arguments);
    launch.records = plan().checks;
    // In a library's kernel only the -G build tells the learner's code from the rest.
    launch.checks = launch.records && !kernel.file().empty();

    const cpu::RunOptions options{
        .step_budget = plan().checks ? journal::kSteps : UINT64_MAX / 2,
        .resident_blocks =
            gpu_model::kMultiprocessors *
            gpu_model::blocks_at_once(shape.block_threads(), kernel.registers(), shared + program.static_shared_bytes),
        .in_place = &memory.in_place};
    execute(gpu, kernel, launch, options, launched);
    // A kernel may also put a pointer together from narrower loads, and then it has just missed.
    if (std::ranges::count(gpu.trace.faults, FaultKind::OutOfBounds, &Fault::kind) != 0 && !kernel.loads_pointers &&
        memory.follow_stored_pointers()) {
        kernel.loads_pointers = true;
        gpu.engine.undo();
        execute(gpu, kernel, launch, options, launched);
    }
    uint64_t cells = 0;
    for (const BufferSpec& spec : launch.buffers()) cells += spec.cells();
    launched.too_large_to_open = cells > limits::kCells;
    launched.too_large_to_check = gpu.trace.too_large_to_check;
    launched.ran = true;
    // A GPU runs the optimised code, so that decides the error.
    gpu.pending = classify_faults(gpu, kernel, launch, gpu.trace.faults, launched);
    if (plan().checks) {
        classify_faults(gpu, kernel, launch, check_source(gpu, kernel, launch, options, launched), launched);
        check_order(gpu, kernel, launch, options, launched);
        find_gaps(kernel, launch, memory, launched);
    }
    launched.saved = save_launch(gpu, kernel, launch, memory, launched);
    commit(gpu, memory, launched);
    enter_in_stream(gpu, call, kernel, memory);
    return cudaSuccess;
}

}  // namespace wb::runtime
