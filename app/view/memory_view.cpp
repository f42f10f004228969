#include "view/memory_view.hpp"

#include "analysis/formatting.hpp"

namespace wb::view {

// A char is as often a small number, so every value must be one that text has, and some must be letters.
bool MemoryView::holds_text() const {
    constexpr size_t kLookedAt = 1 << 16;
    if (buffer.spec.type != Scalar::Char) return false;
    bool letters = false;
    for (size_t cell = 0; cell < std::min(buffer.bytes.size(), kLookedAt); ++cell) {
        if (!has_value(cell)) continue;
        const auto c = static_cast<unsigned char>(buffer.bytes[cell]);
        if (c != 0 && c != '\n' && std::isprint(c) == 0) return false;
        letters |= std::isalpha(c) != 0;
    }
    return letters;
}

std::vector<size_t> MemoryView::sample() const {
    constexpr size_t kMaxSample = 4096;
    const size_t cells = buffer.writes.size();
    std::vector<size_t> chosen;
    for (size_t cell = 0; cell < cells; cell += cells <= kMaxSample ? 1 : cells / kMaxSample | 1)
        chosen.push_back(cell);
    return chosen;
}

bool MemoryView::values_are_indices() const {
    return std::ranges::all_of(sample(), [&](size_t cell) {
        return !has_value(cell) || buffer.visit_value(cell, [&](auto value) {
            return static_cast<double>(value) == static_cast<double>(cell);
        });
    });
}

std::string MemoryView::format_value(size_t cell) const {
    const auto c = static_cast<unsigned char>(buffer.bytes[cell]);
    if (is_text && (c == 0 || c == '\n')) return c == 0 ? "'\\0'" : "'\\n'";
    return is_text && std::isprint(c) != 0 ? fmt::format("'{:c}'", c) : analysis::format_value(buffer, cell);
}

MemoryViewPointer memory_view_of(std::shared_ptr<const void> owner, const launch::CountedTrace& traced, size_t buffer,
                                 const BufferTrace* on_cpu) {
    const Trace& trace = traced.trace;
    analysis::WriteIndex write_index(trace.buffers[buffer], static_cast<uint32_t>(buffer), trace.overwritten,
                                     trace.strays);
    return std::make_shared<MemoryView>(std::move(owner), trace, trace.buffers[buffer], traced.coverage[buffer],
                                        std::move(write_index), traced.summary(buffer), on_cpu);
}

MemoryViewPointer memory_view_of(replay::Snapshot taken) {
    const auto snapshot = std::make_shared<const replay::Snapshot>(std::move(taken));
    const Trace& trace = snapshot->trace;
    const BufferTrace& buffer = trace.buffers.front();
    const analysis::Coverage coverage = analysis::coverage_of(buffer);
    const replay::MemoryRef& memory = snapshot->memory;
    const std::string name =
        memory.block ? tr("{} in block {}", memory.name,
                          analysis::to_text(BlockIndex::nth(*memory.block, trace.shape.grid), trace.shape.grid))
                     : memory.name;
    return std::make_shared<MemoryView>(
        snapshot, trace, buffer, coverage, analysis::WriteIndex(buffer, 0, trace.overwritten, trace.strays),
        analysis::summarise_accesses(coverage, name, memory.reads, snapshot->partial), nullptr, snapshot.get());
}

MemoryViewPointer blank_memory_view(const MemoryView& memory_view) {
    replay::Snapshot blank =
        untouched({memory_view.kind(), memory_view.buffer.spec}, memory_view.memory(), memory_view.trace.shape);
    blank.partial = true;
    blank.trace.blocks = memory_view.trace.blocks;
    return memory_view_of(std::move(blank));
}

Highlight highlight_of(const MemoryView& memory_view, const Selection& selection) {
    const Shape& shape = memory_view.trace.shape;
    Highlight linked{.selection = selection, .memory = memory_view.buffer.spec.name};
    const auto number = static_cast<uint32_t>(selection.number);
    const auto cells_of_block = [&](uint32_t block) {
        linked.block = block;
        return memory_view.write_index.cells_of({block * shape.block_threads(), shape.block_threads()},
                                                Highlight::kMax);
    };
    if (selection.kind == Selection::Kind::Cell) {
        const std::vector<ThreadNumber> writers = memory_view.write_index.writers_of(selection.number);
        if (writers.empty() && !memory_view.holds(selection.number)) return {};
        linked.cells = {selection.number};
        linked.threads.assign(writers.begin(), writers.end());
        std::ranges::sort(linked.threads);
        linked.threads.erase(std::ranges::unique(linked.threads).begin(), linked.threads.end());
        linked.threads.resize(std::min(linked.threads.size(), Highlight::kMax));
    } else if (selection.kind == Selection::Kind::Thread && number < shape.threads()) {
        linked.threads = {selection.number};
        linked.cells = memory_view.write_index.cells_of({number, 1}, Highlight::kMax);
        linked.block_cells = cells_of_block(shape.block_of(number));
    } else if (selection.kind == Selection::Kind::Block && number < shape.blocks()) {
        linked.cells = cells_of_block(number);
    } else {
        return {};
    }
    return linked;
}

}  // namespace wb::view
