// The source of every value that a launch holds: in registers, in a call's own memory, and in the cells of a region.
#pragma once

#include <unordered_map>

#include "engine/cpu/lanes.hpp"
#include "replay/flow/flow_graph.hpp"

namespace wb::replay {

// One value for each lane. Most have no source, and then the mask is all that is touched.
struct LaneSources {
    uint32_t lanes = 0;  // those of `values` that count
    cpu::Lanes<FlowValue> values{};

    FlowValue of(unsigned lane) const { return (lanes >> lane & 1) != 0 ? values[lane] : kNoSource; }
    void set(unsigned lane, FlowValue value) {
        lanes = (lanes & ~(1U << lane)) | (value != kNoSource ? 1U << lane : 0);
        values[lane] = value;
    }
    void assign(const LaneSources& from, uint32_t mask) {
        const uint32_t given = from.lanes & mask;
        if (given == cpu::kAllLanes)
            values = from.values;
        else
            cpu::for_lanes(given, [&](unsigned lane) { values[lane] = from.values[lane]; });
        lanes = (lanes & ~mask) | given;
    }
};

// A frame's .local or .param bytes.
class AreaSources {
public:
    void clear() { bytes_.clear(); }
    FlowNode at(unsigned lane, uint32_t offset) const {
        const size_t index = size_t{offset} * kWarpSize + lane;
        return index < bytes_.size() ? bytes_[index] : kNoSource;
    }
    void set(unsigned lane, uint32_t offset, FlowNode node) {
        const size_t index = size_t{offset} * kWarpSize + lane;
        if (index >= bytes_.size() && node == kNoSource) return;
        if (index >= bytes_.size()) bytes_.resize((size_t{offset} + 1) * kWarpSize);
        bytes_[index] = node;
    }
    void copy(const AreaSources& from, const std::vector<cpu::Extent>& sources, const std::vector<cpu::Extent>& targets,
              uint32_t lanes);

private:
    std::vector<FlowNode> bytes_;
};

struct FrameSources {
    std::vector<LaneSources> registers;
    AreaSources locals, params;
    LaneSources conditions;  // see FlowRule::Role::LibraryBranch
};

class RegionSources {
public:
    static constexpr uint32_t kUnnamed = UINT32_MAX;

    // An array's cells get versions. Other memory, such as the heap, only passes values on.
    RegionSources(uint32_t array, uint32_t cell_bytes, bool is_shared)
        : array_(array), shift_(static_cast<uint32_t>(std::countr_zero(cell_bytes))), is_shared_(is_shared) {}

    FlowValue load(FlowGraph& graph, uint32_t offset, uint32_t bytes);
    void store(FlowGraph& graph, uint32_t offset, uint32_t bytes, FlowValue value, ThreadNumber writer);
    void clear();
    FlowNode& entry(uint32_t cell);  // its version; none while nothing has used it

private:
    static constexpr uint32_t kPageCells = 1024;
    // The bytes of a cell that narrower stores have replaced, and their sources.
    struct Pieces {
        uint32_t bytes = 0;
        FlowNode node = kNoSource;
    };

    FlowNode current(FlowGraph& graph, uint32_t cell);
    FlowNode with_piece(FlowGraph& graph, uint32_t offset, uint32_t bytes, FlowNode piece);

    uint32_t array_, shift_;
    bool is_shared_;
    std::vector<std::vector<FlowNode>> pages_;  // so that one block costs little in a large buffer
    std::unordered_map<uint32_t, Pieces> pieces_;
};

}  // namespace wb::replay
