// A module's numbered metadata, which holds its debug information. A node is taken apart only when it is asked for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace wb::compile::ir {

using NodeId = uint32_t;
constexpr NodeId kNoNode = UINT32_MAX;

class Metadata {
public:
    void add(NodeId node, std::string_view text) { nodes_[node] = text; }

    // The fields of a node such as !DILocation(line: 3, scope: !7). One that is missing is empty, 0 or kNoNode.
    std::string text(NodeId node, std::string_view field) const;
    uint32_t number(NodeId node, std::string_view field) const;
    NodeId link(NodeId node, std::string_view field) const;
    std::string_view token(NodeId node, std::string_view field) const;

    std::string_view kind(NodeId node) const;      // "!DILocation"
    std::vector<NodeId> items(NodeId list) const;  // of a node such as !{!3, !4}

private:
    std::unordered_map<NodeId, std::string_view> nodes_;
};

}  // namespace wb::compile::ir
