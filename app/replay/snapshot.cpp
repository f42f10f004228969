#include "replay/snapshot.hpp"

#include <re2/re2.h>

#include "replay/replay_observer.hpp"
#include "text/constants.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

// PTX keeps only an array's size, so the length of its rows comes from the declaration. NaN if it has none.
double row_length(const std::string& name, std::string_view source) {
    const RE2 declaration(
        R"((?:__shared__|\b(?:__)?local\b)[^;]*\b)" + RE2::QuoteMeta(name) + R"((?:\s*\[[^\]]*\])+\s*\[([^\]]+)\])",
        RE2::Latin1);
    const std::string code = without_comments(source);
    std::string_view length;
    if (!RE2::PartialMatch(code, declaration, &length)) return NAN;
    return Constants(
               std::string_view(code).substr(0, static_cast<size_t>(length.begin() - std::string_view(code).begin())))
        .value(length);
}

class SnapshotRecorder : public ReplayObserver {
public:
    SnapshotRecorder(const ReplayInput& watched, const MemoryRef& memory, std::optional<size_t> position,
                     std::string_view source)
        : ReplayObserver(watched), memory_(memory), position_(position) {
        const std::vector<BufferSpec> buffers = input.launch.buffers();
        const auto buffer = std::ranges::find(buffers, memory.name, &BufferSpec::name);
        const auto shared = std::ranges::find(input.program->shared, memory.name, &cpu::SharedVariable::name);
        if (memory.block ? shared == input.program->shared.end() : buffer == buffers.end())
            throw InputError(tr("The launch has no memory called {}.", memory.name));
        if (memory.block >= shape.blocks()) throw InputError(tr("The launch has no block {}.", *memory.block));
        if (!memory.block) {
            spec_ = *buffer;
            return;
        }
        shared_bytes_ = shared->dynamic ? input.launch.shared_bytes : shared->bytes;
        row_length_ = row_length(memory.name, source);
        spec_ = shared_spec(Scalar::Int);
    }

    Snapshot take(const std::stop_token& cancel) {
        const Trace whole = run(cancel);
        for (size_t i = 0; i < whole.blocks.size(); ++i) shot_.trace.blocks[i].position = whole.blocks[i].position;
        std::ranges::sort(shot_.last_cells);
        shot_.last_cells.erase(std::ranges::unique(shot_.last_cells).begin(), shot_.last_cells.end());
        return std::move(shot_);
    }

private:
    BufferSpec shared_spec(Scalar type) const {
        const uint32_t cells = std::max(shared_bytes_ / size_of(type), 1U);
        const uint32_t row = row_length_ >= 1 && row_length_ < cells ? static_cast<uint32_t>(row_length_) : cells;
        return {memory_.name, type, cells % row == 0 ? Dim3{row, cells / row} : Dim3{cells}};
    }

    void begin() override {
        const size_t cells = spec_.cells();
        shot_ = {memory_, false, {.shape = shape}, std::vector<bool>(cells)};
        for (size_t cell = 0; cell < cells; ++cell) shot_.defined[cell] = spec_.defines(cell);
        shot_.trace.blocks.resize(shape.blocks());
        shot_.trace.warps.resize(size_t{shape.blocks()} * shape.block_warps());
        BufferTrace& buffer = shot_.trace.buffers.emplace_back(spec_, Bytes(spec_.bytes()));
        buffer.writes.resize(cells);
        buffer.writer.resize(cells, kNoThread);
        buffer.time.resize(cells);
        buffer.contested.resize(cells);
        fill_cells(spec_, buffer.bytes, 0, cells);
        steps_ = 0;
    }

    void stepped(const Step& /*step*/) override {
        shot_.partial = steps_++ == position_;
        if (shot_.partial) stop();
        shot_.last_cells.clear();
    }

    void lane_accessed(const cpu::Warp& warp, const cpu::Op& op, const LaneAccess& touch) override {
        if (!touch.is_in(memory_, shape)) return;
        // Shared memory has no type until something uses it.
        if (memory_.block && !std::exchange(typed_, true)) {
            const size_t steps = steps_;
            spec_ = shared_spec(element_of(op, touch.name));
            begin();
            steps_ = steps;
        }
        BufferTrace& buffer = shot_.trace.buffers.front();
        const int shift = std::countr_zero(size_of(spec_.type));
        const int64_t first = touch.offset >> shift, last = (touch.offset + touch.size - 1) >> shift;
        const auto cells = static_cast<int64_t>(spec_.cells());
        const bool inside = first >= 0 && last < cells;
        if (inside && touch.bytes != nullptr && touch.access != Access::Read) {
            std::copy_n(touch.bytes, touch.size, &buffer.bytes[static_cast<size_t>(touch.offset)]);
            std::fill(shot_.defined.begin() + first, shot_.defined.begin() + last + 1, true);
        }
        if (!touch.is_of(memory_, shape)) return;
        WarpTrace& lanes = shot_.trace.warps[shape.warp_of(touch.thread)];
        const uint32_t lane = 1U << (touch.thread - warp.thread(0));
        if (inside && touch.bytes != nullptr) {
            lanes.wrote |= lane;
            for (int64_t cell = first; cell <= last; ++cell) note(touch.thread, cell, warp.block.order.clock());
        } else if (!inside) {
            lanes.strayed |= lane;
            const int64_t cell = first < 0 ? first : std::max(first, cells);
            (cell < 0 ? buffer.before : buffer.after).add({1, cell, cell});
            keep(shot_.trace.strays, {0, touch.thread, cell});
            shot_.last_cells.push_back(cell);
        }
    }

    void note(ThreadNumber thread, int64_t cell, uint32_t time) {
        BufferTrace& buffer = shot_.trace.buffers.front();
        const auto index = static_cast<size_t>(cell);
        if (const ThreadNumber earlier = buffer.writer[index]; earlier != kNoThread && earlier != thread) {
            buffer.contested[index] = 1;
            keep(shot_.trace.overwritten, {0, earlier, cell});
        }
        ++buffer.writes[index];
        buffer.writer[index] = thread;
        buffer.time[index] = shot_.trace.blocks[shape.block_of(thread)].duration = std::max(time, 1U);
        shot_.last_cells.push_back(cell);
    }

    static void keep(std::vector<Write>& log, const Write& write) {
        if (log.size() < limits::kLoggedWrites) log.push_back(write);
    }

    const MemoryRef& memory_;
    std::optional<size_t> position_;
    BufferSpec spec_;
    uint32_t shared_bytes_ = 0;
    double row_length_ = 0;
    bool typed_ = false;
    size_t steps_ = 0;
    Snapshot shot_;
};

}  // namespace

std::vector<MemoryRef> memories_of(const ReplayInput& input) {
    std::vector<MemoryRef> all;
    for (const BufferSpec& buffer : input.launch.buffers()) all.push_back({buffer.name});
    for (const cpu::SharedVariable& variable : input.program->shared)
        if (std::ranges::count(all, MemoryRef{variable.name, 0}) == 0) all.push_back({variable.name, 0});
    return all;
}

Snapshot take_snapshot(const ReplayInput& input, const MemoryRef& memory, std::optional<size_t> position,
                       std::string_view source, const std::stop_token& cancel) {
    return SnapshotRecorder(input, memory, position, source).take(cancel);
}

}  // namespace wb::replay
