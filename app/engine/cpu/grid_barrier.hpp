// The barrier of a cooperative launch, behind grid.sync().
//
// NVIDIA's header makes it of a __syncthreads(), an atomic addition to a counter by each block's first thread, a loop
// that polls the counter's top bit, and another __syncthreads(). Run as an ordinary hand-off that would hide races: a
// block that is slow to poll would also learn of all that a quick one did on its way to the next barrier. So the
// counter is no memory here, and a block that passes learns exactly what every block had done when it arrived.
#pragma once

#include <memory>
#include <vector>

#include "engine/cpu/address.hpp"

namespace wb::cpu {

class Warp;
struct Op;

// What the driver puts in %envreg1 and %envreg2. It has a window to itself.
inline constexpr uint64_t kGridWorkspace = (address::kFunctions + 1) << address::kWindowBits;
inline constexpr uint64_t kGridCounter = kGridWorkspace + 4;

class GridBarrier {
public:
    // For a block's first thread. Both return what it finds in the counter.
    uint32_t arrive(Warp& warp);
    uint32_t poll(Warp& warp, const Op& op);

    void block_ended(uint32_t block) {
        if (const uint32_t made = block < arrivals_.size() ? arrivals_[block] : 0; made < fewest_arrivals_) {
            fewest_arrivals_ = made;
            quitter_ = block;
        }
    }

private:
    uint32_t counter() const { return completed_ << 31; }

    std::vector<uint32_t> arrivals_, times_;  // of each block: how often it has arrived, and its clock at the latest
    std::shared_ptr<const std::vector<uint32_t>> completed_times_;
    uint32_t completed_ = 0, waiting_ = 0;
    uint32_t fewest_arrivals_ = UINT32_MAX, quitter_ = 0;  // among the blocks that have ended
};

}  // namespace wb::cpu
