#include "replay/snapshot.hpp"

#include "replay/replay_observer.hpp"
#include "replay/sort_unique.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

void keep_write(std::vector<Write>& log, const Write& write) {
    if (log.size() < limits::kLoggedWrites) log.push_back(write);
}

class SnapshotRecorder : public ReplayObserver {
public:
    SnapshotRecorder(const ReplayInput& watched, std::span<const Array> arrays, uint32_t block, bool reads,
                     std::optional<size_t> position)
        : ReplayObserver(watched), arrays_(arrays), block_(block), reads_(reads), position_(position) {
        if (block >= shape.blocks()) throw InputError(tr("The launch has no block {}.", block));
    }

    std::vector<Snapshot> take(const std::stop_token& cancel) {
        const Trace whole = run(cancel);
        for (size_t i = 0; i < shots_.size(); ++i) {
            Snapshot& shot = shots_[i];
            for (size_t b = 0; b < whole.blocks.size(); ++b) shot.trace.blocks[b].position = whole.blocks[b].position;
            sort_unique(shot.last_cells);
            shot.partial = is_past_position();
            const Uses& uses = uses_[i];
            for (size_t cell = 0; shot.partial && cell < uses.stretch.size(); ++cell) {
                if (uses.stretch[cell] != 0) shot.used_by_block.push_back(static_cast<int64_t>(cell));
                if (uses.stretch[cell] == uses.latest) shot.in_use_by_block.push_back(static_cast<int64_t>(cell));
            }
        }
        return std::move(shots_);
    }

private:
    // For each cell, the last stretch between barriers in which the block used it, from 1.
    struct Uses {
        std::vector<uint32_t> stretch;
        uint32_t latest = 0;
    };

    bool is_past_position() const { return position_ && steps_ > *position_; }

    void begin() override {
        shots_.clear();
        for (const Array& array : arrays_) {
            MemoryRef memory = array.in(block_);
            memory.reads = reads_;
            shots_.push_back(untouched(array, memory, shape));
        }
        uses_.assign(arrays_.size(), {});
        steps_ = 0;
    }

    // One step more is run, only to see what it touches.
    void stepped(const Step& step) override {
        if (is_past_position()) stop();
        ++steps_;
        stretch_ = step.barriers + 1;
        if (is_past_position()) return;
        for (Snapshot& shot : shots_) {
            shot.last_cells.clear();
            shot.last_step.clear();
        }
    }

    void lane_accessed(const cpu::Warp& warp, const cpu::Op& /*op*/, const LaneAccess& touch) override {
        for (size_t i = 0; i < shots_.size(); ++i) {
            Snapshot& shot = shots_[i];
            if (!touch.is_in(shot.memory, shape)) continue;
            const int shift = std::countr_zero(size_of(arrays_[i].spec.type));
            const int64_t first = touch.offset >> shift, last = (touch.offset + touch.size - 1) >> shift;
            if (position_) note_use(shot, uses_[i], touch.thread, first, last);
            if (!is_past_position()) record(shot, warp, touch, first, last);
        }
    }

    void note_use(Snapshot& shot, Uses& uses, ThreadNumber thread, int64_t first, int64_t last) const {
        for (int64_t cell = first; cell <= last; ++cell) {
            (is_past_position() ? shot.next_step : shot.last_step).push_back({thread, cell});
            if (is_past_position() || shape.block_of(thread) != block_ || cell < 0 || cell >= std::ssize(shot.defined))
                continue;
            uses.stretch.resize(shot.defined.size());
            uses.stretch[static_cast<size_t>(cell)] = uses.latest = stretch_;
        }
    }

    void record(Snapshot& shot, const cpu::Warp& warp, const LaneAccess& touch, int64_t first, int64_t last) const {
        BufferTrace& buffer = shot.trace.buffers.front();
        const auto cells = static_cast<int64_t>(shot.defined.size());
        const bool inside = first >= 0 && last < cells;
        if (inside && touch.bytes != nullptr && touch.access != Access::Read) {
            std::copy_n(touch.bytes, touch.size, &buffer.bytes[static_cast<size_t>(touch.offset)]);
            std::fill(shot.defined.begin() + first, shot.defined.begin() + last + 1, true);
        }
        if (!touch.is_of(shot.memory, shape)) return;
        WarpTrace& lanes = shot.trace.warps[shape.warp_of(touch.thread)];
        const uint32_t lane = 1U << (touch.thread - warp.thread(0));
        if (inside && touch.bytes != nullptr) {
            lanes.wrote |= lane;
            for (int64_t cell = first; cell <= last; ++cell) note(shot, touch.thread, cell, warp.block.order.clock());
        } else if (!inside) {
            lanes.strayed |= lane;
            const int64_t cell = first < 0 ? first : std::max(first, cells);
            (cell < 0 ? buffer.before : buffer.after).add({1, cell, cell});
            keep_write(shot.trace.strays, {0, touch.thread, cell});
            shot.last_cells.push_back(cell);
        }
    }

    void note(Snapshot& shot, ThreadNumber thread, int64_t cell, uint32_t time) const {
        BufferTrace& buffer = shot.trace.buffers.front();
        const auto index = static_cast<size_t>(cell);
        if (const ThreadNumber earlier = buffer.writer[index]; earlier != kNoThread && earlier != thread) {
            buffer.contested[index] = 1;
            keep_write(shot.trace.overwritten, {0, earlier, cell});
        }
        ++buffer.writes[index];
        buffer.writer[index] = thread;
        buffer.time[index] = shot.trace.blocks[shape.block_of(thread)].duration = std::max(time, 1U);
        shot.last_cells.push_back(cell);
    }

    std::span<const Array> arrays_;
    uint32_t block_;
    bool reads_;
    std::optional<size_t> position_;
    size_t steps_ = 0;
    uint32_t stretch_ = 0;
    std::vector<Snapshot> shots_;
    std::vector<Uses> uses_;
};

}  // namespace

Snapshot untouched(const Array& array, const MemoryRef& memory, const Shape& shape) {
    const BufferSpec& spec = array.spec;
    const size_t cells = spec.cells();
    Snapshot shot{.memory = memory, .kind = array.kind, .trace = {.shape = shape}, .defined = std::vector<bool>(cells)};
    for (size_t cell = 0; cell < cells; ++cell) shot.defined[cell] = spec.defines(cell);
    shot.trace.blocks.resize(shape.blocks());
    shot.trace.warps.resize(size_t{shape.blocks()} * shape.block_warps());
    BufferTrace& buffer = shot.trace.buffers.emplace_back(spec, Bytes(spec.bytes()));
    buffer.writes.resize(cells);
    buffer.writer.resize(cells, kNoThread);
    buffer.time.resize(cells);
    buffer.contested.resize(cells);
    fill_cells(spec, buffer.bytes, 0, cells);
    return shot;
}

std::vector<MemoryRef> memories_of(const ReplayInput& input) {
    std::vector<MemoryRef> all;
    for (const Array& array : declared_arrays(input)) all.push_back(array.in(0));
    return all;
}

Snapshot take_snapshot(const ReplayInput& input, const MemoryRef& memory, std::optional<size_t> position,
                       const std::stop_token& cancel) {
    const std::vector<Array> arrays = memory.block ? arrays_of(input, cancel) : declared_arrays(input);
    const Array& array = arrays[index_of_array(arrays, memory.name)];
    return std::move(
        SnapshotRecorder(input, {&array, 1}, memory.block.value_or(0), memory.reads, position).take(cancel).front());
}

std::vector<Snapshot> take_snapshots(const ReplayInput& input, std::span<const Array> arrays, uint32_t block,
                                     std::optional<size_t> position, const std::stop_token& cancel) {
    return arrays.empty() ? std::vector<Snapshot>{}
                          : SnapshotRecorder(input, arrays, block, false, position).take(cancel);
}

}  // namespace wb::replay
