#include "engine/cpu/grid_barrier.hpp"

#include "engine/cpu/block.hpp"

namespace wb::cpu {

uint32_t GridBarrier::arrive(Warp& warp) {
    Block& block = warp.block;
    if (block.run.plan.parallel) block.run.try_again_in_order();
    block.run.progress = nullptr;  // the blocks will all finish at the end, so their count foretells nothing
    arrivals_.resize(block.run.launch.shape.blocks());
    times_.resize(arrivals_.size());
    ++arrivals_[block.number];
    times_[block.number] = block.order.barrier_time();
    const uint32_t found = counter();
    if (++waiting_ == block.run.scheduled_blocks) {
        waiting_ = 0;
        ++completed_;
        completed_times_ = std::make_shared<const std::vector<uint32_t>>(times_);
    }
    return found;
}

uint32_t GridBarrier::poll(Warp& warp, const Op& op) {
    Block& block = warp.block;
    const uint32_t awaited = block.number < arrivals_.size() ? arrivals_[block.number] : 0;
    if (awaited > fewest_arrivals_)
        block.worker.stop({.kind = FaultKind::BarrierDivergence,
                           .detail = FaultDetail::GridBarrier,
                           .actor = {warp.thread(first_lane(warp.active)), warp.line_at(op)},
                           .other = {quitter_ * block.run.launch.shape.block_threads()}});
    if (awaited == completed_)
        block.order.pass_grid_barrier(completed_times_);
    else
        warp.polled = true;
    return counter();
}

}  // namespace wb::cpu
