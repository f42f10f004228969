#include "replay/flow/block_writes.hpp"

#include "replay/flow/flow_recorder.hpp"

namespace wb::replay {
namespace {

constexpr size_t kMaxBlockWrites = 100'000, kMaxNodeVisits = 30'000'000;

class WriteLister : public FlowRecorder {
public:
    WriteLister(const ReplayInput& input, const std::vector<Array>& arrays, uint32_t block)
        : FlowRecorder(input, arrays, kMaxFlowBytes), block_(block) {}

    BlockWrites list(const std::stop_token& cancel) {
        const std::optional<FlowGraph> graph = record(cancel);
        if (!graph) refuse_long_flow();
        std::vector<uint32_t> seen(graph->size(), UINT32_MAX);
        size_t visits = 0;
        for (uint32_t i = 0; i < found_.list.size(); ++i) {
            if (found_.list[i].writer != kNoThread) visits += find_sources(*graph, i, seen);
            if (visits <= kMaxNodeVisits) continue;
            found_.list.resize(i);
            found_.cut_short = true;
        }
        return std::move(found_);
    }

private:
    // A thread that has given a value to a shuffle goes on to use its own copy, which then stands for that cell.
    size_t find_sources(const FlowGraph& graph, uint32_t index, std::vector<uint32_t>& seen) {
        BlockWrite& write = found_.list[index];
        std::vector<FlowNode> pending = {graph.sources_of(nodes_[index])[0]};
        size_t visits = 0;
        while (!pending.empty()) {
            const FlowNode node = pending.back();
            pending.pop_back();
            if (node == kNoSource || std::exchange(seen[node], index) == index) continue;
            ++visits;
            const auto offer = std::make_reverse_iterator(offers_.lower_bound({write.writer, node, index}));
            if (offer != offers_.rend() && std::get<0>(*offer) == write.writer && std::get<1>(*offer) == node) {
                write.sources.push_back(std::get<2>(*offer));
            } else if (!graph.version_at(node)) {
                for (const FlowNode source : graph.sources_of(node)) pending.push_back(source);
            } else if (const auto known = places_.find(node); known != places_.end()) {
                write.sources.push_back(known->second);
            }
        }
        return visits;
    }

    void restart() override {
        FlowRecorder::restart();
        found_ = {};
        nodes_.clear();
        places_.clear();
        offers_.clear();
        barriers_ = 0;
    }

    void passed_barrier(const cpu::Block& block) override {
        FlowRecorder::passed_barrier(block);
        if (block.number == block_) ++barriers_;
    }

    void add(FlowNode node, const BlockWrite& write) {
        found_.cut_short = found_.list.size() == kMaxBlockWrites;
        if (found_.cut_short) throw cpu::AbandonAttempt{};
        places_[node] = static_cast<uint32_t>(found_.list.size());
        nodes_.push_back(node);
        found_.list.push_back(write);
    }

    FlowValue offering(const cpu::Warp& warp, const cpu::Op& op, unsigned lane, FlowValue value) override {
        if (warp.block.number != block_ || !graph_) return value;
        const CellVersion offer{static_cast<uint32_t>(arrays_.size()), warp.thread(lane) - warp.block.first_thread,
                                warp.thread(lane)};
        const FlowNode own = graph_->whole(value), node = graph_->add_version(offer, own, kNoSource);
        offers_.emplace(offer.writer, own, static_cast<uint32_t>(found_.list.size()));
        add(node,
            {offer.array, offer.cell, offer.writer, warp.in<uint64_t>(op.slot[2])[lane], barriers_, operations()});
        return node;
    }

    void accessed(const cpu::Warp& warp, const cpu::Op& op, const cpu::MemoryRequest& request) override {
        const FlowNode first_new = graph_ ? graph_->size() : kNoSource;
        FlowRecorder::accessed(warp, op, request);
        const uint32_t array = array_of_(*request.region);
        if (warp.block.number != block_ || !graph_ || array >= arrays_.size()) return;
        // What an atomic found is gone from memory, and what a load found may be another block's.
        const bool loads = input_.program->sites[op.site].access == Access::Read;
        const uint32_t size = size_of(arrays_[array].spec.type);
        cpu::for_lanes(request.lanes, [&](unsigned lane) {
            const uint32_t last = (request.offset[lane] + request.size - 1) / size;
            for (uint32_t cell = request.offset[lane] / size; loads && cell <= last; ++cell)
                if (const FlowNode node = version_of(warp, *request.region, cell);
                    node != kNoSource && !places_.contains(node))
                    add(node, {array, cell, kNoThread, bits_of(*request.region, cell, size)});
        });
        const std::deque<CellVersion>& versions = graph_->versions();
        auto version = versions.end();
        while (!loads && version != versions.begin() && std::prev(version)->node >= first_new) --version;
        for (; version != versions.end(); ++version)
            if (version->writer != kNoThread)
                add(version->node, {array, version->cell, version->writer,
                                    bits_of(*request.region, version->cell, size), barriers_, operations()});
    }

    static uint64_t bits_of(const cpu::Region& region, size_t cell, uint32_t size) {
        uint64_t bits = 0;
        std::memcpy(&bits, &region.bytes[cell * size], std::min<size_t>(size, region.bytes.size() - cell * size));
        return bits;
    }

    uint32_t block_, barriers_ = 0;
    BlockWrites found_;
    std::vector<FlowNode> nodes_;  // of each in the list
    std::unordered_map<FlowNode, uint32_t> places_;
    std::set<std::tuple<ThreadNumber, FlowNode, uint32_t>> offers_;  // who gave which value, and its place in the list
};

}  // namespace

BlockWrites writes_of_block(const Dataflow& flow, uint32_t block, const std::stop_token& cancel) {
    const ReplayInput input = flow.input_for(block);
    return WriteLister(input, flow.arrays(), block).list(cancel);
}

}  // namespace wb::replay
