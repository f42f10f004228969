#include "replay/flow/flow_graph.hpp"

namespace wb::replay {

FlowNode FlowGraph::add_version(CellVersion version, FlowNode value, FlowNode earlier) {
    version.node = size();
    version.writes = version.writer != kNoThread ? 1 : 0;
    if (const std::optional<uint32_t> replaced = version_at(earlier)) {
        versions_[*replaced].is_last = 0;
        version.writes = versions_[*replaced].writes;
        ++version.writes;
    }
    nodes_.push_back({value, static_cast<uint32_t>(versions_.size()) | kFlag});
    versions_.push_back(version);
    return version.node;
}

FlowValue FlowGraph::pack(const ByteSources& bytes, uint32_t count) {
    if (std::count(bytes.begin(), bytes.begin() + count, bytes[0]) == static_cast<ptrdiff_t>(count)) return bytes[0];
    Pack made;
    for (uint32_t i = 0; i < count; ++i) made.whole = join(made.whole, made.bytes[i] = bytes[i]);
    packs_.push_back(made);
    return static_cast<uint32_t>(packs_.size() - 1) | kFlag;
}

FlowNode FlowGraph::part(FlowValue value, uint32_t first, uint32_t count) {
    if (!is_pack(value)) return value;
    FlowNode joined = kNoSource;
    for (uint32_t i = first; i < first + count; ++i) joined = join(joined, byte(value, i));
    return joined;
}

}  // namespace wb::replay
