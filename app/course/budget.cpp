#include "course/budget.hpp"

#include <algorithm>
#include <array>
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
    using ReplayObserver::ReplayObserver;
    uint64_t reads = 0;

private:
    void begin() override {
        reads = 0;
        by_thread_.assign(shape.threads(), 0);
        by_cell_.clear();
    }

    void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/, const replay::LaneAccess& touch) override {
        if (touch.access == Access::Write || (touch.space != Space::Global && touch.space != Space::Shared)) return;
        reads = std::max(reads, ++by_thread_[touch.thread]);
        if (touch.access != Access::Atomic) return;
        const uint32_t block = touch.space == Space::Shared ? shape.block_of(touch.thread) : 0;
        reads = std::max(reads, ++by_cell_[{std::string(touch.name), block, touch.offset}]);
    }

    std::vector<uint64_t> by_thread_;
    std::map<std::tuple<std::string, uint32_t, int64_t>, uint64_t> by_cell_;
};

uint64_t serial_reads(const replay::ReplayInput& input, const std::stop_token& cancel) {
    LongestQueue queue(input);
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
            return serial_reads(runner.debug_run(result, cancel)->input, cancel);
        case Cost::DeviceBytes:
            break;
    }
    return 0;  // a kernel is given its buffers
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
                              tr("Bytes allocated")};
    return tr("The result is right, but it costs too much. {}: {}, and the budget is {}.",
              names[static_cast<size_t>(cost)], format_count(used), format_count(allowed));
}

}  // namespace wb::course
