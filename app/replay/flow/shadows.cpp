#include "replay/flow/shadows.hpp"

namespace wb::replay {

void AreaSources::copy(const AreaSources& from, const std::vector<cpu::Extent>& sources,
                       const std::vector<cpu::Extent>& targets, uint32_t lanes) {
    if (from.bytes_.empty() && bytes_.empty()) return;
    for (size_t i = 0; i < std::min(sources.size(), targets.size()); ++i)
        for (uint32_t byte = 0; byte < std::min(sources[i].bytes, targets[i].bytes); ++byte)
            cpu::for_lanes(lanes, [&](unsigned lane) {
                set(lane, targets[i].offset + byte, from.at(lane, sources[i].offset + byte));
            });
}

FlowNode& RegionSources::entry(uint32_t cell) {
    if (cell / kPageCells >= pages_.size()) pages_.resize(cell / kPageCells + 1);
    std::vector<FlowNode>& page = pages_[cell / kPageCells];
    if (page.empty()) page.resize(kPageCells);
    return page[cell % kPageCells];
}

FlowNode RegionSources::current(FlowGraph& graph, uint32_t cell) {
    FlowNode& node = entry(cell);
    if (node == kNoSource && array_ != kUnnamed && !is_shared_)
        node = graph.add_version({array_, cell}, kNoSource, kNoSource);
    return node;
}

FlowValue RegionSources::load(FlowGraph& graph, uint32_t offset, uint32_t bytes) {
    if (bytes <= 1U << shift_) return current(graph, offset >> shift_);
    FlowGraph::ByteSources sources{};
    for (uint32_t i = 0; i < bytes; ++i) sources[i] = current(graph, (offset + i) >> shift_);
    return graph.pack(sources, bytes);
}

// A cell keeps its old sources until every one of its bytes has been replaced.
FlowNode RegionSources::with_piece(FlowGraph& graph, uint32_t offset, uint32_t bytes, FlowNode piece) {
    const uint32_t cell = offset >> shift_, cell_bytes = 1U << shift_;
    Pieces& known = pieces_[cell];
    known = {known.bytes | ((1U << bytes) - 1) << offset % cell_bytes, graph.join(known.node, piece)};
    if (known.bytes != (1U << cell_bytes) - 1) return graph.join(current(graph, cell), piece);
    return pieces_.extract(cell).mapped().node;
}

void RegionSources::store(FlowGraph& graph, uint32_t offset, uint32_t bytes, FlowValue value, ThreadNumber writer) {
    const uint32_t cell_bytes = 1U << shift_;
    for (uint32_t done = 0; done < bytes; done += cell_bytes) {
        const uint32_t cell = (offset + done) >> shift_;
        FlowNode node = graph.part(value, done, std::min(bytes, cell_bytes));
        if (bytes < cell_bytes)
            node = with_piece(graph, offset, bytes, node);
        else if (!pieces_.empty())
            pieces_.erase(cell);
        FlowNode& held = entry(cell);
        held = array_ == kUnnamed ? node : graph.add_version({array_, cell, writer}, node, held);
    }
}

void RegionSources::clear() {
    for (std::vector<FlowNode>& page : pages_) std::ranges::fill(page, kNoSource);
    pieces_.clear();
}

}  // namespace wb::replay
