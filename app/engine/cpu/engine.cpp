#include "engine/cpu/engine.hpp"

#include <cfenv>
#include <list>
#include <numeric>

#include "engine/cpu/block.hpp"
#include "engine/cpu/footprints.hpp"
#include "engine/cpu/launch_memory.hpp"
#include "engine/cpu/shuffle.hpp"
#include "platform/parallel.hpp"

namespace wb::cpu {
namespace {

constexpr uint32_t kThreadsWorthSharing = 8192;
constexpr uint32_t kStretchesPerCore = 8;

// An H100's 132 multiprocessors, each with 32 blocks or 64 warps.
uint32_t blocks_on_large_gpu(const Shape& shape) { return 132 * std::min(32U, 64 / shape.block_warps()); }

// A learner's host code may have changed the rounding mode of the thread that it launches from.
class DefaultRounding {
public:
    DefaultRounding() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultRounding() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_{};
};

// Runs blocks one after another. A block that only polls is set aside, as if on another multiprocessor, and gets
// another turn whenever one finishes.
void run_blocks(Worker& worker, std::list<Block>& spare, std::span<const uint32_t> numbers) {
    std::list<Block> waiting;
    const auto give_turns = [&] {
        for (auto block = waiting.begin(); block != waiting.end();) {
            const auto current = block++;
            if (!current->resume()) continue;
            spare.splice(spare.begin(), waiting, current);
            worker.block_finished();
        }
    };
    for (const uint32_t number : numbers) {
        worker.keeps_blocks_out = true;
        while (waiting.size() == worker.run.resident_blocks) give_turns();
        worker.keeps_blocks_out = false;
        if (spare.empty()) spare.emplace_back(worker);
        spare.front().start(number);
        if (spare.front().resume()) {
            worker.block_finished();
            give_turns();
        } else {
            waiting.splice(waiting.end(), spare, spare.begin());
        }
    }
    while (!waiting.empty()) give_turns();
}

// Without ptxas's figure, a frame is taken to be as small as it can be: its arrays, and the address to return to.
std::vector<uint32_t> gpu_frames_of(const Program& program, const Launch& launch) {
    std::vector<uint32_t> frames;
    for (const Function& function : program.functions) {
        const auto known = launch.frame_bytes.find(function.source->name);
        frames.push_back(program.options.stepping            ? 0
                         : known != launch.frame_bytes.end() ? known->second
                                                             : function.local_bytes + (frames.empty() ? 0 : 8));
    }
    return frames;
}

void append_up_to(auto& all, const auto& more, size_t limit) {
    const size_t count = std::min(more.size(), limit - all.size());
    all.insert(all.end(), more.begin(), more.begin() + static_cast<ptrdiff_t>(count));
}

void add_traffic(std::vector<LineTraffic>& all, const LineTraffic& more) {
    const auto same = std::ranges::find_if(all, [&](const LineTraffic& t) {
        return t.line == more.line && t.space == more.space && t.access == more.access;
    });
    if (same == all.end()) return all.push_back(more);
    same->requests += more.requests;
    same->cost += more.cost;
    if (more.worst.cost > same->worst.cost) same->worst = more.worst;
}

void join_logs(const Program& program, std::span<BlockLog> logs, Trace& trace) {
    BlockLog joined;
    trace.overwritten.clear();
    trace.strays.clear();
    trace.traffic.clear();
    trace.output.clear();
    for (BufferTrace& buffer : trace.buffers) buffer.before = buffer.after = {};
    for (const BlockLog& log : logs) {
        for (const Fault& fault : log.faults) joined.add(fault);
        append_up_to(trace.overwritten, log.overwritten, limits::kLoggedWrites);
        append_up_to(trace.strays, log.strays, limits::kLoggedWrites);
        append_up_to(trace.output, log.output, limits::kOutputBytes);
        for (size_t i = 0; i < log.overruns.size(); ++i) {
            trace.buffers[i].before.add(log.overruns[i][0]);
            trace.buffers[i].after.add(log.overruns[i][1]);
        }
    }
    for (size_t site = 0; site < logs.front().traffic.size(); ++site)
        for (const BlockLog& log : logs)
            for (const Space space : {Space::Global, Space::Shared}) {
                LineTraffic traffic = log.traffic[site][space == Space::Shared ? 1 : 0];
                traffic.line = program.sites[site].line;
                traffic.access = program.sites[site].access;
                traffic.space = space;
                if (traffic.worst.lanes != 0) add_traffic(trace.traffic, traffic);
            }
    std::ranges::sort(trace.traffic, {}, [](const LineTraffic& t) { return std::tuple(t.line, t.access, t.space); });
    trace.faults.assign(joined.faults.begin(), joined.faults.end());
}

}  // namespace

struct Engine::Memory {
    std::vector<Region> regions;
    std::vector<Footprints> footprints;
    Backup backup;
    std::vector<uint32_t> schedule;

    // False if the launch must start again, with run.next_plan.
    bool attempt(Attempt& run, unsigned cores) {
        const size_t workers = run.plan.parallel ? cores : 1;
        const size_t stretches = run.plan.parallel ? std::min(schedule.size(), workers * kStretchesPerCore) : 1;
        std::vector<BlockLog> logs(stretches);
        for (BlockLog& log : logs) {
            log.overruns.resize(run.trace.buffers.size());
            if (run.backup == nullptr) log.traffic.resize(run.program.sites.size());
        }
        if (footprints.size() < workers) footprints = std::vector<Footprints>(workers);
        std::atomic<size_t> next = 0;
        std::atomic<uint64_t> steps = 0;
        platform::in_parallel(workers, [&](size_t index) {
            const DefaultRounding rounding;
            Worker worker(run, footprints[index]);
            worker.footprints.start(run);
            restore_heap(worker);
            std::list<Block> spare;
            try {
                for (size_t i = next++; i < stretches; i = next++) {
                    const size_t first = schedule.size() * i / stretches, last = schedule.size() * (i + 1) / stretches;
                    worker.log = &logs[i];
                    run_blocks(worker, spare, std::span(schedule).subspan(first, last - first));
                }
                if (index == 0) save_heap(worker);
            } catch (const AbandonAttempt&) {  // NOLINT(bugprone-empty-catch): `run` says why
            }
            steps += worker.elapsed();
        });
        if (run.cancel.stop_requested()) return true;
        const std::span<const Footprints> by_worker = std::span(footprints).first(workers);
        const bool stands = !run.abandoned && footprints_apart(run, by_worker);
        if (stands || run.backup != nullptr) hand_over_footprints(run, by_worker);
        if (!stands) return undo(), false;
        join_logs(run.program, logs, run.trace);
        run.trace.steps = steps;
        return true;
    }

    // Only the bytes that were written, since host threads may be using the rest of managed memory.
    void undo() const {
        for (const Region& region : regions)
            if (region.lent != nullptr && !region.lent->fetch)
                for (const ByteSet changed = region.lent->touched.changed(); const ByteRange& range : changed.ranges())
                    backup.copy_as_before(region, range, region.bytes.data());
    }
};

Engine::Engine() : memory_(std::make_unique<Memory>()) {}
Engine::~Engine() = default;

void Engine::run(const Program& program, const Launch& launch, Trace& trace, const RunOptions& options) {
    const Shape& shape = launch.shape;
    const Bytes parameters = pack_parameters(program, launch);
    std::vector<uint32_t>& schedule = memory_->schedule;
    schedule.resize(shape.blocks());
    std::iota(schedule.begin(), schedule.end(), 0);
    if (!options.only_blocks.empty()) schedule = options.only_blocks;
    if (launch.seed != 0) shuffle(schedule, launch.seed);
    if (options.favoured != kNoThread) move_to_front(schedule, shape.block_of(options.favoured));
    trace.shape = shape;
    InPlace* const in_place = options.in_place;
    open_regions(program, launch, trace, memory_->regions, in_place);

    const unsigned cores = options.cores != 0 ? options.cores : platform::cores();
    AttemptPlan plan{in_place != nullptr ? in_place->plan : MemoryPlan{},
                     cores > 1 && options.observer == nullptr && shape.blocks() > 1 && shape.threads() >= kThreadsWorthSharing};
    plan.regions.resize(memory_->regions.size());
    plan.shared.resize(program.shared.size());
    while (true) {
        const size_t traced = in_place != nullptr ? 0 : shape.blocks();
        trace.warps.assign(traced * shape.block_warps(), {});
        trace.blocks.assign(traced, {});
        for (uint32_t position = 0; traced != 0 && position < schedule.size(); ++position)
            trace.blocks[schedule[position]].position = position;
        Attempt run{program,    launch,           plan,           memory_->regions,    trace,
                    parameters, options.observer, options.cancel, options.step_budget, options.favoured};
        run.progress = options.progress;
        run.notes_touched = options.notes_touched || in_place != nullptr;
        run.extends_budget = options.extends_budget;
        run.resident_blocks = options.resident_blocks != 0 ? options.resident_blocks : blocks_on_large_gpu(shape);
        run.gpu_frames = gpu_frames_of(program, launch);
        reset_regions(run);
        if (in_place != nullptr) (run.backup = &memory_->backup)->start(run.regions);
        if (options.observer != nullptr) options.observer->restart();
        if (memory_->attempt(run, cores)) break;
        plan = run.next_plan;
    }
    close_regions(program, memory_->regions, trace, options.keeps_symbols);
    if (in_place != nullptr) in_place->plan = plan;
}

void Engine::undo() { memory_->undo(); }

void Engine::copy_as_before(uint64_t address, ByteRange range, std::byte* to) const {
    memory_->backup.copy_as_before(*std::ranges::find(memory_->regions, address, &Region::address), range, to);
}

}  // namespace wb::cpu
