#include "replay/cell_history.hpp"

#include "replay/arrays.hpp"
#include "replay/replay_observer.hpp"

namespace wb::replay {
namespace {

class CellWatcher : public ReplayObserver {
public:
    CellWatcher(const ReplayInput& watched, const MemoryRef& memory, int64_t cell, Scalar type)
        : ReplayObserver(watched), memory_(memory), cell_(cell), shift_(std::countr_zero(size_of(type))) {}

    CellHistory watch(const std::stop_token& cancel) {
        run(cancel);
        const bool reads = memory_.reads || (writes_.empty() && !reads_.empty());
        return {reads, std::move(reads ? reads_ : writes_)};
    }

private:
    void begin() override {
        reads_.clear();
        writes_.clear();
        steps_ = 0;
    }

    void stepped(const Step& /*step*/) override { ++steps_; }

    void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/, const LaneAccess& touch) override {
        if (cell_ < touch.offset >> shift_ || cell_ > (touch.offset + touch.size - 1) >> shift_ ||
            !touch.is_in(memory_, shape))
            return;
        if (touch.access != Access::Read) note(writes_, touch.thread);
        if (touch.access != Access::Write) note(reads_, touch.thread);
    }

    void note(std::vector<CellHistory::Moment>& moments, ThreadNumber thread) const {
        if (!moments.empty() && (moments.back().position == steps_ - 1 || moments.size() == CellHistory::kMaxMoments))
            moments.pop_back();
        moments.push_back({steps_ - 1, thread});
    }

    const MemoryRef& memory_;
    int64_t cell_;
    int shift_;  // from bytes to cells
    size_t steps_ = 0;
    std::vector<CellHistory::Moment> reads_, writes_;
};

}  // namespace

CellHistory history_of_cell(const ReplayInput& input, const MemoryRef& memory, int64_t cell,
                            const std::stop_token& cancel) {
    const std::vector<Array> arrays = memory.block ? arrays_of(input, cancel) : declared_arrays(input);
    return CellWatcher(input, memory, cell, arrays[index_of_array(arrays, memory.name)].spec.type).watch(cancel);
}

}  // namespace wb::replay
