#include "runtime/launch.hpp"

#include <atomic>
#include <set>

#include "engine/cpu/heap.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"

namespace wb::runtime {
namespace {

// Gives a launch the memory that its kernel can reach: what its arguments and variables point to, and so on from there.
class BufferCollector {
public:
    BufferCollector(Device& gpu, Kernel& kernel, Launch& launch, journal::LaunchRecord& launched)
        : gpu_(gpu), kernel_(kernel), launch_(launch), launched_(launched) {}

    std::vector<Allocation*> gather(void** arguments) {
        const cpu::Program& program = kernel_.program();
        const std::vector<signature::Parameter>& parameters = kernel_.signature().parameters;
        for (size_t i = 0; i < parameters.size(); ++i) {
            const auto* first = static_cast<const std::byte*>(arguments[i]);
            launch_.arguments.emplace_back(Bytes(first, first + parameters[i].bytes));
        }
        std::vector<Allocation*> variables;
        for (const cpu::GlobalVariable& global : program.globals)
            if (const auto home = kernel_.unit.variables.find(global.declared->name);
                home != kernel_.unit.variables.end()) {
                seen_.insert(home->second);
                if (!home->second->changed) continue;
                const std::span<std::byte> bytes = home->second->data();
                launch_.symbols[home->first].assign(bytes.begin(), bytes.end());
                variables.push_back(home->second);
            }
        for (size_t i = 0; i < parameters.size(); ++i)
            gpu_.memory.follow(Bytes(std::get<Bytes>(launch_.arguments[i])),
                               [&](Allocation& to) { add(to, &parameters[i]); });
        const auto nested = [&](Allocation& to) { add(to, nullptr); };
        for (Allocation* variable : variables) gpu_.memory.follow(*variable, nested);
        if (program.heap_region != 0) {
            for (const auto& [name, bytes] : gpu_.heap) gpu_.memory.follow(launch_.symbols[name] = bytes, nested);
            write_as(
                launch_.symbols.insert_or_assign(cpu::Heap::kLimitName, Bytes(sizeof(uint64_t))).first->second.data(),
                uint64_t{gpu_.limits.at(cudaLimitMallocHeapSize)});
        }
        for (size_t i = 0; i < buffers_.size(); ++i) gpu_.memory.follow(*buffers_[i], nested);  // NOLINT: it grows
        return buffers_;
    }

private:
    void add(Allocation& allocation, const signature::Parameter* parameter) {
        if (!seen_.insert(&allocation).second) return;
        if (allocation.bytes > UINT32_MAX)
            throw Unsupported(tr("Warpbook cannot give a kernel a buffer of 4 GB or more."));
        const bool typed = parameter != nullptr && parameter->form == signature::Parameter::Form::Pointer;
        BufferSpec spec{.type = typed ? parameter->scalar : Scalar::Int};
        const uint32_t element = typed ? size_of(spec.type) * parameter->cells_each : 0;
        if ((allocation.bytes | allocation.address) % size_of(spec.type) != 0) spec.type = Scalar::UChar;
        spec.name = parameter != nullptr && (typed || parameter->form == signature::Parameter::Form::Struct)
                        ? parameter->name
                    : !allocation.variable.empty() ? allocation.variable
                                                   : "memory";
        if (!names_.insert(spec.name).second) spec.name += fmt::format("_{}", buffers_.size() + 1);
        const uint64_t row = allocation.pitch != 0 ? allocation.pitch : allocation.bytes;
        spec.extent = {static_cast<uint32_t>(row / size_of(spec.type)), static_cast<uint32_t>(allocation.bytes / row)};
        allocation.lend(spec);
        launched_.buffers.push_back({allocation.id, spec.name, spec.type, element});
        launch_.arguments.emplace_back(std::move(spec));
        buffers_.push_back(&allocation);
    }

    Device& gpu_;
    Kernel& kernel_;
    Launch& launch_;
    journal::LaunchRecord& launched_;
    std::set<const Allocation*> seen_;
    std::set<std::string> names_;
    std::vector<Allocation*> buffers_;
};

void execute(Device& gpu, Kernel& kernel, const Launch& launch, const journal::LaunchRecord& launched) {
    constexpr double kBetweenReports = 250;
    constexpr uint32_t kThreadsBetweenLooks = 8192;
    const tasks::Stopwatch stopwatch;
    const uint32_t blocks = launch.shape.blocks(), every = kThreadsBetweenLooks / launch.shape.block_threads();
    std::atomic<double> due = kBetweenReports;
    report(journal::LaunchProgress{launched.number, launched.kernel, 0, blocks});
    const auto progress = [&](uint32_t finished) {
        if (finished % every != 0 && blocks > kThreadsBetweenLooks) return;
        if (double expected = due, now = stopwatch.milliseconds();
            now >= expected && due.compare_exchange_strong(expected, now + kBetweenReports))
            report(journal::LaunchProgress{launched.number, launched.kernel, finished, blocks, now / 1000});
    };
    gpu.engine.run(kernel.program(), launch, gpu.trace,
                   {.step_budget = plan().checks ? journal::kSteps : UINT64_MAX / 2, .progress = progress});
}

void commit(Device& gpu, Kernel& kernel, std::span<Allocation* const> buffers, journal::LaunchRecord& launched) {
    Trace& trace = gpu.trace;
    for (size_t i = 0; i < buffers.size(); ++i) {
        launched.buffers[i].written = buffers[i]->take_back(trace.buffers[i]);
        trace.buffers[i].spec = {};
    }
    for (auto& [name, bytes] : trace.symbols) {
        const auto home = kernel.unit.variables.find(name);
        if (home == kernel.unit.variables.end()) {
            gpu.heap[name].swap(bytes);
        } else if (bytes.size() == home->second->bytes) {
            launched.shows_results |= home->second->take_back(bytes);
        }
    }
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
                                                  .shape = shape,
                                                  .shared_bytes = shared,
                                                  .counted_shared = shared_fits ? 0 : shared,
                                                  .limits = {program.static_shared_bytes, program.kernel->max_threads},
                                                  .registers = kernel.registers()});
    if (!shared_fits || analysis::find_illegal(shape, 0, launched.limits)) return fail(call, ApiMisuse::Shape);
    if (shape.block_threads() > kernel.max_threads())
        return fail(call, ApiMisuse::Registers, cudaErrorLaunchOutOfResources);
    if (gpu.pending != cudaSuccess || plan().skips_kernels) return cudaSuccess;

    Launch launch{.shape = shape, .shared_bytes = shared};
    analysis::require_within_limits(launch);
    const std::vector<Allocation*> buffers = BufferCollector(gpu, kernel, launch, launched).gather(arguments);
    uint64_t cells = 0;
    for (const BufferSpec& spec : launch.buffers()) cells += spec.cells();
    launched.too_large_to_check = cells > limits::kCells;
    launch.records = plan().checks && !launched.too_large_to_check;
    // A library's kernels hand data over in ways of their own, which are not the learner's to repair.
    launch.checks = launch.records && !kernel.file().empty();

    execute(gpu, kernel, launch, launched);
    launched.ran = true;
    gpu.pending = classify_faults(gpu, kernel, launch, launched);
    launched.saved = save_launch(gpu, kernel, launch, launched);
    commit(gpu, kernel, buffers, launched);
    return cudaSuccess;
}

}  // namespace wb::runtime
