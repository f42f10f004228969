#include "view/relation.hpp"

namespace wb::view {

std::optional<size_t> Relation::index_of(const std::string& name) const {
    for (size_t i = 0; i < arrays.size(); ++i)
        if (arrays[i].spec.name == name) return i;
    return std::nullopt;
}

std::vector<int64_t> Relation::cells_in(size_t array, uint32_t block) const {
    const replay::RelatedCells::OfArray& own = related.arrays[array];
    std::vector<int64_t> cells;
    if (question.kind == Kind::Accesses && arrays[array].is_shared()) {
        const auto number = static_cast<uint32_t>(question.selection.number);
        if (block != (question.selection.kind == Selection::Kind::Block ? number : shape.block_of(number)))
            return cells;
    }
    std::ranges::set_union(own.read, own.written, std::back_inserter(cells));
    for (const replay::RelatedCells::SharedVersion& version : own.shared)
        if (version.block == block && (cells.empty() || cells.back() != version.cell)) cells.push_back(version.cell);
    return cells;
}

// A cell of a shared array holds many values in turn, and counts only while it holds one that is on the way.
Relation::Lit Relation::lit_in(const MemoryView& memory_view) const {
    const std::optional<size_t> array = index_of(memory_view.buffer.spec.name);
    if (!array) return {};
    const uint32_t block = memory_view.memory().block.value_or(0);
    std::vector<int64_t> cells = cells_in(*array, block);
    std::erase_if(cells, [&](int64_t cell) { return !memory_view.holds(cell); });
    if (!memory_view.partial()) return {cells};
    const replay::RelatedCells::OfArray& own = related.arrays[*array];
    Lit lit;
    for (const int64_t cell : cells) {
        const uint32_t writes = memory_view.buffer.writes[static_cast<size_t>(cell)];
        if (own.shared.empty()) {
            const bool used = writes != 0 || std::ranges::binary_search(memory_view.snapshot->used_by_block, cell);
            (used ? lit.now : lit.later).push_back(cell);
            continue;
        }
        const replay::RelatedCells::SharedVersion held{block, static_cast<uint32_t>(cell), writes};
        const auto next = std::ranges::lower_bound(own.shared, held);
        if (next != own.shared.end() && next->block == block && next->cell == held.cell)
            (*next == held ? lit.now : lit.later).push_back(cell);
    }
    return lit;
}

std::optional<Relation::Question> question_for(const Selection& selection, bool forward, const Overview& overview,
                                               const launch::LaunchResult& result) {
    using Kind = Relation::Kind;
    const Shape& shape = result.launch.shape;
    if (!selection || selection.number < 0) return std::nullopt;
    if (selection.kind != Selection::Kind::Cell) {
        const uint32_t count = selection.kind == Selection::Kind::Block ? shape.blocks() : shape.threads();
        return selection.number < count ? std::optional(Relation::Question{Kind::Accesses, selection}) : std::nullopt;
    }
    const Overview::Entry* entry = overview.find(selection.memory.name);
    if (entry == nullptr || !entry->view->holds(selection.number)) return std::nullopt;
    const auto cell = static_cast<size_t>(selection.number);
    uint32_t writes = entry->view->buffer.writes[cell];
    if (selection.memory.block) {
        const bool holds_one = entry->view->partial() && writes != 0 && entry->view->memory() == selection.memory;
        return Relation::Question{forward ? Kind::Effects : Kind::Sources, selection,
                                  holds_one ? std::optional(writes) : std::nullopt};
    }
    for (const BufferTrace& buffer : result.traced.trace.buffers)
        if (buffer.spec.name == selection.memory.name && cell < buffer.writes.size()) writes = buffer.writes[cell];
    const bool is_result = writes != 0 || (entry->is_written && entry->view->kind() == replay::Array::Kind::Device);
    if (!is_result && !entry->view->has_value(cell)) return std::nullopt;
    return Relation::Question{is_result && !(forward && entry->is_read) ? Kind::Sources : Kind::Effects, selection};
}

Relation relation_of(const replay::Dataflow& flow, const Relation::Question& question, const std::stop_token& cancel) {
    Relation relation{question, flow.input().launch.shape, flow.arrays()};
    const auto number = static_cast<uint32_t>(question.selection.number);
    if (question.kind == Relation::Kind::Accesses) {
        const uint32_t count = question.selection.kind == Selection::Kind::Block ? relation.shape.block_threads() : 1;
        relation.related = flow.accesses_of({number * count, count}, cancel);
        return relation;
    }
    const replay::MemoryRef& memory = question.selection.memory;
    const replay::CellRef cell{index_of_array(flow.arrays(), memory.name), number, memory.block.value_or(0),
                               question.writes};
    relation.related =
        question.kind == Relation::Kind::Sources ? flow.sources_of(cell, cancel) : flow.effects_of(cell, cancel);
    return relation;
}

}  // namespace wb::view
