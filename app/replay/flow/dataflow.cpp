#include "replay/flow/dataflow.hpp"

#include "platform/parallel.hpp"
#include "replay/flow/flow_recorder.hpp"
#include "replay/replay_observer.hpp"
#include "replay/sort_unique.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

constexpr size_t kMaxKeptBytes = kMaxFlowBytes / 2;

class Survey : public FlowRecorder {
public:
    Survey(const ReplayInput& input, const std::vector<Array>& arrays, BlockUsage& usage)
        : FlowRecorder(input, arrays, kMaxKeptBytes, true), usage_(usage) {}

private:
    void restart() override {
        FlowRecorder::restart();
        usage_ = BlockUsage(arrays_);
    }
    void accessed(const cpu::Warp& warp, const cpu::Op& op, const cpu::MemoryRequest& request) override {
        FlowRecorder::accessed(warp, op, request);
        usage_.note(array_of_(*request.region), warp.block.number, input_.program->sites[op.site].access, request);
    }

    BlockUsage& usage_;
};

class AccessLister : public ReplayObserver {
public:
    AccessLister(const ReplayInput& watched, const std::vector<Array>& arrays, analysis::ThreadRange threads)
        : ReplayObserver(watched), arrays_(arrays), threads_(threads) {}

    std::vector<std::array<std::set<int64_t>, 2>> cells;  // for each array, those read and those written

private:
    void begin() override { cells.assign(arrays_.size(), {}); }
    void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/, const LaneAccess& touch) override {
        if (!threads_.contains(touch.thread)) return;
        for (size_t i = 0; i < arrays_.size(); ++i) {
            if (touch.name != arrays_[i].spec.name || (touch.space == Space::Shared) != arrays_[i].is_shared())
                continue;
            const int shift = std::countr_zero(size_of(arrays_[i].spec.type));
            for (int64_t cell = touch.offset >> shift; cell <= (touch.offset + touch.size - 1) >> shift; ++cell) {
                if (touch.access != Access::Write) cells[i][0].insert(cell);
                if (touch.access != Access::Read) cells[i][1].insert(cell);
            }
        }
    }

    const std::vector<Array>& arrays_;
    analysis::ThreadRange threads_;
};

// A sweep marks each node with the arrays whose cells are next to it on the way. Later arrays share the last bit.
using ArraySet = uint32_t;
constexpr uint32_t kLastBit = 31;
ArraySet only(uint32_t array) { return 1U << std::min(array, kLastBit); }

}  // namespace

void refuse_long_flow() {
    throw Unsupported(tr("This launch computes too many values for Warpbook to follow them. Try a smaller launch."), 0);
}

Dataflow::Dataflow(ReplayInput input, const std::stop_token& cancel)
    : input_(std::move(input)), arrays_(arrays_of(input_, cancel)), usage_(arrays_) {
    whole_ = Survey(input_, arrays_, usage_).record(cancel);
    usage_.finish();
}

ReplayInput Dataflow::input_for(uint32_t block) const {
    ReplayInput part = input_;
    if (usage_.blocks_are_independent()) part.only_blocks = {block};
    return part;
}

void Dataflow::sweep(const FlowGraph& graph, const CellRef& cell, Direction direction, RelatedCells& found) const {
    const Shape& shape = input_.launch.shape;
    const bool is_shared = arrays_[cell.array].is_shared(), back = direction == Direction::Back;
    const std::optional<uint32_t> writes = back || is_shared ? cell.writes : 0;
    const auto root = std::ranges::find_if(graph.versions(), [&](const CellVersion& v) {
        return v.cell == cell.cell && v.array == cell.array && (writes ? v.writes == *writes : v.is_last != 0) &&
               (!is_shared || shape.block_of(v.writer) == cell.block);
    });
    if (root == graph.versions().end()) return;

    std::vector<ArraySet> marks(graph.size());
    std::vector<ArraySet> linked(arrays_.size());
    // Notes a version that the sweep has reached, and gives the mark to pass on.
    const auto reach = [&](FlowNode node, ArraySet mark) {
        const std::optional<uint32_t> at = graph.version_at(node);
        if (!at) return mark;
        const CellVersion& v = graph.versions()[*at];
        RelatedCells::OfArray& cells = found.arrays[v.array];
        linked[v.array] |= mark;
        if (arrays_[v.array].is_shared())
            cells.shared.push_back({shape.block_of(v.writer), v.cell, v.writes});
        else if (v.writer == kNoThread && back && arrays_[v.array].spec.defines(v.cell))
            cells.read.push_back(v.cell);
        else if (v.writer != kNoThread && (back || v.is_last != 0))
            cells.written.push_back(v.cell);
        return only(v.array);
    };
    const ArraySet first = only(root->array);
    if (back) {
        marks[graph.sources_of(root->node)[0]] = first;
        for (FlowNode node = root->node; node > kNoSource; --node) {
            if (marks[node] == 0) continue;
            const ArraySet mark = reach(node, marks[node]);
            for (const FlowNode source : graph.sources_of(node)) marks[source] |= mark;
        }
    } else {
        marks[root->node] = first;
        for (FlowNode node = root->node + 1; node < graph.size(); ++node) {
            const auto [a, b] = graph.sources_of(node);
            if (const ArraySet mark = marks[a] | marks[b]; mark != 0) marks[node] = reach(node, mark);
        }
    }
    for (uint32_t array = 0; array < linked.size(); ++array)
        cpu::for_lanes(linked[array] & ~only(kLastBit), [&](uint32_t other) {
            found.links.insert(back ? std::pair(array, other) : std::pair(other, array));
        });
}

RelatedCells Dataflow::follow(const CellRef& cell, Direction direction, const std::stop_token& cancel) const {
    std::vector<std::vector<uint32_t>> groups(1);  // of blocks, each for one replay
    if (!whole_ && usage_.blocks_are_independent()) {
        groups.clear();
        const std::vector<uint32_t> blocks =
            arrays_[cell.array].is_shared() ? std::vector{cell.block} : usage_.blocks_near(cell.array, cell.cell);
        // Each replay fills every buffer, so many blocks share one.
        const size_t together = 1 + blocks.size() / 64;
        for (size_t i = 0; i < blocks.size(); ++i)
            (i % together == 0 ? groups.emplace_back() : groups.back()).push_back(blocks[i]);
    }
    std::vector<RelatedCells> parts(std::clamp<size_t>(groups.size(), 1, platform::cores()),
                                    {std::vector<RelatedCells::OfArray>(arrays_.size())});
    std::atomic<size_t> next = 0;
    std::atomic<bool> too_long = false;
    platform::in_parallel(parts.size(), [&](size_t part) {
        for (size_t i = next++; i < groups.size() && !too_long && !cancel.stop_requested(); i = next++) {
            ReplayInput some = input_;
            some.only_blocks = groups[i];
            const std::optional<FlowGraph> own =
                whole_ ? std::nullopt : FlowRecorder(some, arrays_, kMaxFlowBytes).record(cancel);
            if (const std::optional<FlowGraph>& graph = whole_ ? whole_ : own)
                sweep(*graph, cell, direction, parts[part]);
            else
                too_long = true;
        }
    });
    if (too_long) refuse_long_flow();

    RelatedCells& all = parts.front();
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    for (size_t array = 0; array < arrays_.size(); ++array) {
        RelatedCells::OfArray& cells = all.arrays[array];
        for (const RelatedCells& part : std::span(parts).subspan(1)) {
            append(cells.read, part.arrays[array].read);
            append(cells.written, part.arrays[array].written);
            append(cells.shared, part.arrays[array].shared);
            all.links.insert(part.links.begin(), part.links.end());
        }
        sort_unique(cells.read);
        sort_unique(cells.written);
        sort_unique(cells.shared);
    }
    return std::move(all);
}

RelatedCells Dataflow::sources_of(const CellRef& cell, const std::stop_token& cancel) const {
    return follow(cell, Direction::Back, cancel);
}

RelatedCells Dataflow::effects_of(const CellRef& cell, const std::stop_token& cancel) const {
    return follow(cell, Direction::Forward, cancel);
}

RelatedCells Dataflow::accesses_of(analysis::ThreadRange threads, const std::stop_token& cancel) const {
    const ReplayInput part = input_for(input_.launch.shape.block_of(threads.first));
    AccessLister lister(part, arrays_, threads);
    lister.run(cancel);
    RelatedCells found;
    for (const auto& [read, written] : lister.cells)
        found.arrays.push_back({{read.begin(), read.end()}, {written.begin(), written.end()}});
    return found;
}

}  // namespace wb::replay
