#include "view/overview.hpp"

#include "replay/replay_observer.hpp"

namespace wb::view {
namespace {

class RunningBlock : public replay::ReplayObserver {
public:
    RunningBlock(const replay::ReplayInput& watched, size_t position) : ReplayObserver(watched), position_(position) {}

    uint32_t block = 0;

private:
    void begin() override { steps_ = 0; }
    void stepped(const replay::Step& step) override {
        block = shape.block_of(step.first_thread);
        if (++steps_ >= position_) stop();
    }

    size_t position_, steps_ = 0;
};

}  // namespace

const Overview::Entry* Overview::find(const std::string& name) const {
    const auto found =
        std::ranges::find_if(arrays, [&](const Entry& entry) { return entry.view->buffer.spec.name == name; });
    return found == arrays.end() ? nullptr : &*found;
}

Overview overview_of(const launch::LaunchResultPointer& result) {
    Overview overview;
    for (size_t i = 0; i < result->traced.coverage.size(); ++i) {
        const bool is_written = result->traced.coverage[i].touched();
        overview.arrays.push_back({memory_view_of(result, result->traced, i), is_written, !is_written});
    }
    return overview;
}

Overview overview_of(const launch::LaunchResultPointer& result, const replay::Dataflow& flow,
                     std::optional<uint32_t> block, std::optional<size_t> position, const std::stop_token& cancel) {
    const Shape& shape = flow.input().launch.shape;
    if (!block && position) {
        RunningBlock running(flow.input(), *position);
        running.run(cancel);
        block = running.block;
    }
    Overview overview{position ? std::vector<Overview::Entry>{} : overview_of(result).arrays,
                      std::min(block.value_or(0), shape.blocks() - 1)};
    const size_t known = overview.arrays.size();
    const auto rest = std::span(flow.arrays()).subspan(known);
    bool needs_all_blocks = position.has_value();
    for (size_t i = known; i < flow.arrays().size(); ++i)
        needs_all_blocks |= !flow.arrays()[i].is_shared() && flow.usage().is_written(i);
    for (replay::Snapshot& shot : take_snapshots(needs_all_blocks ? flow.input() : flow.input_for(overview.block), rest,
                                                 overview.block, position, cancel))
        overview.arrays.push_back({memory_view_of(std::move(shot))});
    const size_t buffers = result->traced.coverage.size();
    for (size_t i = 0; i < overview.arrays.size(); ++i) {
        overview.arrays[i].is_written =
            flow.usage().is_written(i) || (i < buffers && result->traced.coverage[i].touched());
        overview.arrays[i].is_read = flow.usage().is_read(i);
    }
    return overview;
}

Overview blank_overview(const Overview& overview) {
    Overview blank = overview;
    for (Overview::Entry& entry : blank.arrays) entry.view = blank_memory_view(*entry.view);
    return blank;
}

std::optional<uint32_t> block_of(const Selection& selection, const launch::LaunchResult& result) {
    const Trace& trace = result.traced.trace;
    const auto number = static_cast<uint32_t>(selection.number);
    if (selection.kind == Selection::Kind::Block) return number;
    if (selection.kind == Selection::Kind::Thread) return trace.shape.block_of(number);
    for (const BufferTrace& buffer : trace.buffers)
        if (buffer.spec.name == selection.memory.name && number < buffer.writer.size() &&
            buffer.writer[number] != kNoThread)
            return trace.shape.block_of(buffer.writer[number]);
    return selection.memory.block;
}

}  // namespace wb::view
