#include "workbook/memories.hpp"

#include <algorithm>

#include "replay/snapshot.hpp"

namespace wb::workbook {

std::vector<replay::Memory> memories_in(const Outcome& outcome, const Review* review) {
    std::vector<replay::Memory> all;
    all.reserve(outcome.traced.trace.buffers.size());
    for (const BufferTrace& buffer : outcome.traced.trace.buffers) all.push_back({buffer.spec.name});
    if (review != nullptr)
        std::ranges::copy_if(memories_of(review->subject), std::back_inserter(all),
                             [](const replay::Memory& memory) { return memory.block.has_value(); });
    return all;
}

replay::Memory choose_memory(const Outcome& outcome, const std::vector<replay::Memory>& all,
                             const replay::Memory& wanted) {
    const Traced& traced = outcome.traced;
    if (const auto named = std::ranges::find(all, wanted.name, &replay::Memory::name); named != all.end()) {
        replay::Memory memory{named->name, named->block, wanted.reads};
        if (memory.block) memory.block = std::min(wanted.block.value_or(0), traced.trace.shape.blocks() - 1);
        return memory;
    }
    const auto written = std::ranges::find_if(traced.coverage, &analysis::Coverage::touched);
    const auto index = written == traced.coverage.end() ? 0 : static_cast<size_t>(written - traced.coverage.begin());
    return all.empty() ? replay::Memory{} : all[index];
}

}  // namespace wb::workbook
