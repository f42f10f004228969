#include "course/budget.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <vector>

#include "replay/replay_observer.hpp"
#include "text/text.hpp"

namespace wb::course {
namespace {

uint64_t cells_of_busiest(const Trace& trace) {
    std::vector<uint64_t> cells(trace.shape.threads());
    for (const BufferTrace& buffer : trace.buffers)
        for (size_t cell = 0; cell < buffer.writes.size(); ++cell)
            if (buffer.writes[cell] != 0) ++cells[buffer.writer[cell]];
    return std::ranges::max(cells);
}

// Reads take turns if one thread makes them, or if they are atomic operations on one cell.
class LongestQueue : public replay::ReplayObserver {
public:
    LongestQueue(const replay::ReplayInput& watched, bool only_global_loads)
        : ReplayObserver(watched), only_global_loads_(only_global_loads) {}
    uint64_t reads = 0;

private:
    void begin() override {
        reads = 0;
        by_thread_.assign(shape.threads(), 0);
        by_cell_.clear();
    }

    void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/, const replay::LaneAccess& touch) override {
        if (touch.access == Access::Write || (touch.space != Space::Global && touch.space != Space::Shared)) return;
        if (only_global_loads_ && (touch.access != Access::Read || touch.space != Space::Global)) return;
        reads = std::max(reads, ++by_thread_[touch.thread]);
        if (touch.access != Access::Atomic) return;
        const uint32_t block = touch.space == Space::Shared ? shape.block_of(touch.thread) : 0;
        reads = std::max(reads, ++by_cell_[{std::string(touch.name), block, touch.offset}]);
    }

    bool only_global_loads_;
    std::vector<uint64_t> by_thread_;
    std::map<std::tuple<std::string, uint32_t, int64_t>, uint64_t> by_cell_;
};

class WorkingThreads : public replay::ReplayObserver {
public:
    WorkingThreads(const replay::ReplayInput& watched, size_t enough) : ReplayObserver(watched), enough_(enough) {}
    std::set<ThreadNumber> threads;

private:
    void begin() override { threads.clear(); }

    void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/, const replay::LaneAccess& touch) override {
        if (touch.space == Space::Global && threads.insert(touch.thread).second && threads.size() == enough_) stop();
    }

    size_t enough_;
};

uint64_t count_reads(const replay::ReplayInput& input, Cost cost, const std::stop_token& cancel) {
    LongestQueue queue(input, cost == Cost::ReadsPerThread);
    queue.run(cancel);
    return queue.reads;
}

}  // namespace

uint64_t cost_of(Cost cost, launch::Runner& runner, const launch::LaunchResultPointer& result,
                 const std::stop_token& cancel) {
    const Trace& trace = result->traced.trace;
    const analysis::MemoryCounters counters = analysis::total_counters(trace);
    switch (cost) {
        case Cost::CellsPerThread:
            return cells_of_busiest(trace);
        case Cost::GlobalReads:
            return counters.global_load_requests;
        case Cost::Sectors:
            return counters.global_load_sectors + counters.global_store_sectors;
        case Cost::Conflicts:
            return counters.shared_load_conflicts + counters.shared_store_conflicts;
        case Cost::DivergentWarps:
            return record_timeline(runner.debug_run(result, cancel)->input, cancel).divergent_warps();
        case Cost::SerialReads:
        case Cost::ReadsPerThread:
            return count_reads(runner.debug_run(result, cancel)->input, cost, cancel);
        case Cost::DeviceBytes:
            break;
    }
    return 0;  // a kernel is given its buffers
}

bool has_working_threads(const launch::LaunchResult& result, size_t count, const std::stop_token& cancel) {
    if (result.launch.shape.threads() - result.traced.idle_threads >= count) return true;
    replay::ReplayInput input{.launch = result.launch};
    input.program =
        std::make_shared<cpu::Program>(cpu::decode(result.build->module, result.kernel->symbol, {.stepping = true}));
    WorkingThreads working(input, count);
    working.run(cancel);
    return working.threads.size() >= count;
}

std::string one_thread_message() {
    return tr("The result is right, but one thread does all the work. Share it among the threads.");
}

std::optional<std::string> over_budget_message(Cost cost, uint64_t percent, uint64_t used, uint64_t needed) {
    const uint64_t allowed = needed * percent / 100;
    if (used <= allowed) return std::nullopt;
    const std::array names = {tr("Cells written by the busiest thread"),
                              tr("Requests to read global memory"),
                              tr("Sectors in all"),
                              tr("Bank conflicts"),
                              tr("Divergent warps"),
                              tr("Reads made one after another"),
                              tr("Reads of global memory by the busiest thread"),
                              tr("Bytes allocated")};
    return tr("The result is right, but it costs too much. {}: {}, and the budget is {}.",
              names[static_cast<size_t>(cost)], format_count(used), format_count(allowed));
}

}  // namespace wb::course
