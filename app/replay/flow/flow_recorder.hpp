// Watches a replay and builds its FlowGraph: through registers, calls, shuffles, atomics and every kind of memory.
#pragma once

#include "engine/cpu/block.hpp"
#include "replay/arrays.hpp"
#include "replay/flow/flow_rules.hpp"
#include "replay/flow/shadows.hpp"

namespace wb::replay {

// Which array a region is, by its index.
class ArrayFinder {
public:
    explicit ArrayFinder(const std::vector<Array>& arrays);
    // RegionSources::kUnnamed if it is none.
    uint32_t operator()(const cpu::Region& region) const {
        const std::vector<uint32_t>& known = region.space == Space::Shared ? shared_ : others_;
        return region.index < known.size() ? known[region.index] : RegionSources::kUnnamed;
    }

private:
    std::vector<uint32_t> shared_, others_;
};

class FlowRecorder : public cpu::Observer {
public:
    // Past `max_bytes` the graph is dropped, and the replay ends unless `goes_on`.
    FlowRecorder(const ReplayInput& input, const std::vector<Array>& arrays, size_t max_bytes, bool goes_on = false);

    // Nothing if it grew too large.
    std::optional<FlowGraph> record(const std::stop_token& cancel);

protected:
    void restart() override;
    void accessed(const cpu::Warp& warp, const cpu::Op& op, const cpu::MemoryRequest& request) override;
    void passed_barrier(const cpu::Block& block) override;
    // A lane is about to give this value to a shuffle. Returns the node that the receiver gets.
    virtual FlowValue offering(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/, unsigned /*lane*/, FlowValue value) {
        return value;
    }
    FlowNode version_of(const cpu::Warp& warp, const cpu::Region& region, uint32_t cell) {
        return sources_in(warp, region).entry(cell);
    }
    uint64_t operations() const { return operations_; }  // begun so far, jumps aside

    const ReplayInput& input_;
    const std::vector<Array>& arrays_;
    const ArrayFinder array_of_;
    std::optional<FlowGraph> graph_;

private:
    static constexpr size_t kMaxElements = 8;

    struct WarpSources {
        LaneSources offered, received;
    };
    struct BlockSources {
        uint32_t number = 0;
        std::vector<RegionSources> shared;
        FlowNode votes = kNoSource, verdict = kNoSource;  // of the barrier to come, and of the last
    };

    void executing(const cpu::Warp& warp, const cpu::Op& op) final;
    void executed(const cpu::Warp& warp, const cpu::Op& op) final;
    void accessed_frame(const cpu::Warp& warp, const cpu::Op& op, unsigned lane, const cpu::FrameRequest& at) final;
    void answered(const cpu::Warp& warp, const cpu::Op& op) final;
    void strayed(const cpu::Warp& /*warp*/, unsigned /*lane*/, const Fault& /*fault*/) final {}

    const FlowRule& rule_of(const cpu::Op& op) const {
        return rules_.of_operation[static_cast<size_t>(&op - input_.program->code.data())];
    }
    FrameSources& sources_in(const cpu::Frame& frame);
    BlockSources& sources_in(const cpu::Block& block);
    RegionSources& sources_in(const cpu::Warp& warp, const cpu::Region& region);
    RegionSources empty_region(const cpu::Region& region) const;

    void enter(const cpu::Warp& warp);
    void leave(const cpu::Warp& warp);
    void meet(const cpu::Warp& warp, const cpu::Op& op, const FlowRule& rule);
    void complete(const cpu::Warp& warp, const cpu::Op& op, const FlowRule& rule);
    void compute(const cpu::Warp& warp, const FlowRule& rule);
    void move(const cpu::Warp& warp, const FlowRule& rule);
    void call_library(const cpu::Warp& warp, const cpu::Op& op);
    void transfer(const cpu::Warp& warp, const cpu::Op& op, unsigned lane, uint32_t size, auto load, auto store);

    const FlowRules rules_;
    size_t max_bytes_;
    bool goes_on_;
    std::unordered_map<const cpu::Frame*, FrameSources> frames_;
    std::pair<const cpu::Frame*, FrameSources*> last_frame_;
    std::unordered_map<const cpu::Warp*, WarpSources> warps_;
    std::unordered_map<const cpu::Block*, BlockSources> blocks_;
    std::vector<RegionSources> regions_;
    std::array<LaneSources, kMaxElements> loaded_;  // by the instruction in progress
    bool has_copied_ = false;                       // a copy has stored what it loaded
    uint64_t operations_ = 0;
};

}  // namespace wb::replay
