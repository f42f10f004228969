// Which cells each value of a launch was computed from, as a graph.
//
// A node stands for a value. It is either a version of a cell, which is what the cell held before the launch or after
// one write, or a join of two earlier nodes. A value that comes from no cell, as most indices do, has no node, so index
// arithmetic costs nothing. Nodes are numbered in the order of time, so every edge leads to a lower number, and a
// question about the graph is one sweep in one direction.
#pragma once

#include <array>
#include <deque>

#include "trace/geometry.hpp"

namespace wb::replay {

using FlowNode = uint32_t;
inline constexpr FlowNode kNoSource = 0;

struct CellVersion {
    uint32_t array = 0, cell = 0;
    ThreadNumber writer = kNoThread;  // none before the launch
    uint32_t writes : 31 = 0;         // to the cell so far
    uint32_t is_last : 1 = 1;
    FlowNode node = kNoSource;
};

class FlowGraph {
public:
    // A register may hold the bytes of several cells, as when a struct is copied in words. It then has a pack, which
    // keeps them apart until something is computed from it. A FlowValue is a node or a pack.
    using FlowValue = uint32_t;
    using ByteSources = std::array<FlowNode, 8>;

    FlowGraph() : nodes_(1) {}

    FlowNode join(FlowNode a, FlowNode b) {
        if (a == kNoSource || b == kNoSource || a == b) return a == kNoSource ? b : a;
        if (a < b) std::swap(a, b);
        if (const Node& later = nodes_[a]; !later.is_version() && (later.first == b || later.second == b)) return a;
        nodes_.push_back({a, b});
        return size() - 1;
    }
    // `earlier` is the version that it replaces, if there is one.
    FlowNode add_version(CellVersion version, FlowNode value, FlowNode earlier);

    FlowValue pack(const ByteSources& bytes, uint32_t count);
    FlowNode whole(FlowValue value) const { return is_pack(value) ? packs_[value & ~kFlag].whole : value; }
    FlowNode byte(FlowValue value, uint32_t index) const {
        return is_pack(value) ? packs_[value & ~kFlag].bytes[index] : value;
    }
    FlowNode part(FlowValue value, uint32_t first, uint32_t count);

    FlowNode size() const { return static_cast<FlowNode>(nodes_.size()); }
    size_t bytes() const {
        return nodes_.size() * sizeof(Node) + versions_.size() * sizeof(CellVersion) + packs_.size() * sizeof(Pack);
    }
    const std::deque<CellVersion>& versions() const { return versions_; }  // in the order of their nodes
    // The place of a node's version among those, if it is one.
    std::optional<uint32_t> version_at(FlowNode node) const {
        return nodes_[node].is_version() ? std::optional(nodes_[node].second & ~kFlag) : std::nullopt;
    }
    // Either may be kNoSource.
    std::array<FlowNode, 2> sources_of(FlowNode node) const {
        const Node& n = nodes_[node];
        return {n.first, n.is_version() ? kNoSource : n.second};
    }

private:
    static constexpr uint32_t kFlag = 1U << 31;
    static bool is_pack(FlowValue value) { return (value & kFlag) != 0; }

    struct Node {
        uint32_t first = kNoSource, second = kNoSource;
        bool is_version() const { return (second & kFlag) != 0; }
    };
    struct Pack {
        FlowNode whole = kNoSource;
        ByteSources bytes{};
    };

    // Deques, since a vector would need three times the memory while it grows.
    std::deque<Node> nodes_;
    std::deque<CellVersion> versions_;
    std::deque<Pack> packs_;
};

using FlowValue = FlowGraph::FlowValue;

}  // namespace wb::replay
