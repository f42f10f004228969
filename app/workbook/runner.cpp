#include "workbook/runner.hpp"

#include <algorithm>

#include "workbook/examples.hpp"
#include "workbook/memories.hpp"

namespace wb::workbook {

BuildPointer Runner::build_for(const Setup& setup, const std::stop_token& cancel) {
    constexpr size_t kMostKept = 8;
    const auto kept = std::ranges::find_if(builds_, [&](const auto& each) {
        return each.first == setup.kernel && each.second->request.source == setup.source;
    });
    BuildPointer built = kept != builds_.end() ? kept->second : prebuilt(setup.source);
    if (kept != builds_.end()) builds_.erase(kept);
    if (!built) built = build(compiler_, setup.source, setup.kernel, cancel);
    if (built->refusal.empty() && !cancel.stop_requested()) builds_.emplace_back(setup.kernel, built);
    if (builds_.size() > kMostKept) builds_.pop_front();
    return built;
}

OutcomePointer Runner::launch(const Setup& setup, const std::stop_token& cancel) {
    return launcher_.launch(build_for(setup, cancel), setup, cancel);
}

ReviewPointer Runner::review(const OutcomePointer& outcome, const std::stop_token& cancel) {
    return reviewer_.review(outcome, cancel);
}

SheetPointer Runner::sheet(const OutcomePointer& outcome, const View& view, const std::stop_token& cancel) {
    const std::optional<size_t> position = view.depth == Depth::Timeline ? std::optional(view.step) : std::nullopt;
    const std::vector<replay::Memory> buffers = memories_in(*outcome, nullptr);
    const auto index = static_cast<size_t>(std::ranges::find(buffers, choose_memory(*outcome, buffers, view.memory)) -
                                           buffers.begin());
    if (!position && index < buffers.size() && (view.memory.name.empty() || view.memory.name == buffers[index].name))
        return sheet_of(outcome, outcome->traced, index);

    const ReviewPointer reviewed = review(outcome, cancel);
    const replay::Memory memory = choose_memory(*outcome, memories_in(*outcome, reviewed.get()), view.memory);
    if (memory.name.empty()) return nullptr;
    return sheet_of(take_snapshot(reviewed->subject, memory, position, outcome->build->request.source.text, cancel));
}

}  // namespace wb::workbook
