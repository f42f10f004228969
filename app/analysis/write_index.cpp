#include "analysis/write_index.hpp"

#include <cmath>

#include "text/text.hpp"

namespace wb::analysis {

WriteIndex::WriteIndex(const BufferTrace& buffer, uint32_t index, std::span<const Write> overwritten,
                       std::span<const Write> strays)
    : buffer_(buffer) {
    for (const auto writes : {overwritten, strays})
        std::ranges::copy_if(writes, std::back_inserter(log_),
                             [&](const Write& write) { return write.buffer == index; });
    std::ranges::stable_sort(log_, {}, &Write::cell);
    for (const Write& write : log_) {
        if (static_cast<uint64_t>(write.cell) < buffer.writes.size()) continue;
        std::vector<int64_t>& side = write.cell < 0 ? before : after;
        if (side.empty() || side.back() != write.cell) side.push_back(write.cell);
    }
}

std::span<const Write> WriteIndex::logged(int64_t cell) const {
    return std::ranges::equal_range(log_, cell, {}, &Write::cell);
}

ThreadNumber WriteIndex::first_logged_writer(int64_t cell) const {
    const auto writes = logged(cell);
    return writes.empty() ? kNoThread : writes.front().thread;
}

std::vector<ThreadNumber> WriteIndex::writers_of(int64_t cell) const {
    std::vector<ThreadNumber> writers;
    for (const Write& write : logged(cell)) writers.push_back(write.thread);
    const auto index = static_cast<size_t>(cell);
    if (index < buffer_.writer.size() && buffer_.writer[index] != kNoThread) writers.push_back(buffer_.writer[index]);
    return writers;
}

std::vector<int64_t> WriteIndex::cells_of(ThreadRange threads, size_t most) const {
    std::vector<int64_t> cells;
    for (size_t cell = 0; cell < buffer_.writer.size() && cells.size() < most; ++cell)
        if (threads.contains(buffer_.writer[cell])) cells.push_back(static_cast<int64_t>(cell));
    for (const Write& write : log_)
        if (threads.contains(write.thread)) cells.push_back(write.cell);
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    cells.resize(std::min(cells.size(), most));
    return cells;
}

Agreement compare_cell(const BufferTrace& cpu, const BufferTrace& gpu, size_t cell) {
    if (cpu.writes[cell] != gpu.writes[cell]) return Agreement::Different;
    if (cpu.contested[cell] != 0 && cpu.writer[cell] != gpu.writer[cell]) return Agreement::OtherWinner;
    const bool same_value = cpu.visit_value(cell, [&]<class T>(T a) {
        const T b = read_as<T>(&gpu.bytes[cell * sizeof(T)]);
        if constexpr (std::is_floating_point_v<T>)
            return a == b || (std::isnan(a) && std::isnan(b)) ||
                   std::abs(a - b) <= 1e-5 * std::min(std::abs(a), std::abs(b));
        else
            return a == b;
    });
    const bool same_writer = cpu.writer[cell] == gpu.writer[cell] || cpu.writes[cell] > 1;
    return same_value && same_writer ? Agreement::Same : Agreement::Different;
}

Comparison compare(const Trace& cpu, const Trace& gpu) {
    Comparison total;
    for (size_t i = 0; i < cpu.buffers.size(); ++i)
        for (size_t cell = 0; cell < cpu.buffers[i].writes.size(); ++cell) {
            const Agreement agreement = compare_cell(cpu.buffers[i], gpu.buffers[i], cell);
            ++total.cells;
            total.other_winner += agreement == Agreement::OtherWinner ? 1 : 0;
            total.different += agreement == Agreement::Different ? 1 : 0;
        }
    return total;
}

std::string describe(const Comparison& c) {
    std::string text = c.different + c.other_winner == 0
                           ? tr("Every cell matches the CPU engine.")
                           : tr("{} of {} cells match the CPU engine.",
                                format_count(c.cells - c.different - c.other_winner), format_count(c.cells));
    if (c.other_winner != 0)
        text += tr_count(c.other_winner, " In {} another thread wrote last.", " In {} another thread wrote last.");
    if (c.different != 0) text += tr_count(c.different, " **{} differs**.", " **{} differ**.");
    return text;
}

}  // namespace wb::analysis
