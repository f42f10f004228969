// A way to watch a launch operation by operation. An observed launch runs on one core.
#pragma once

#include "engine/cpu/lanes.hpp"
#include "engine/cpu/region.hpp"

namespace wb::cpu {

class Block;
struct Frame;

// The lanes of one warp that reach one region with one operation. Offsets are in bounds and aligned.
struct MemoryRequest {
    Region* region = nullptr;
    uint32_t lanes = 0;
    uint32_t size = 0;                   // bytes for each lane
    bool dense = false;                  // all 32 lanes, one after another in memory
    uint32_t lowest = 0, highest = 0;    // of the offsets
    alignas(64) Lanes<uint32_t> offset;  // idle lanes repeat that of an active one
};

struct FrameRequest {
    const Frame* frame = nullptr;
    bool params = false;
    uint32_t offset = 0, size = 0;
};

class Observer {
public:
    virtual ~Observer() = default;
    virtual void restart() = 0;  // before each attempt at the launch
    virtual void executing(const Warp& warp, const Op& op) = 0;
    virtual void executed(const Warp& warp, const Op& op) = 0;  // not for control operations
    virtual void accessed(const Warp& warp, const Op& op, const MemoryRequest& request) = 0;
    virtual void strayed(const Warp& warp, unsigned lane, const Fault& fault) = 0;
    virtual void passed_barrier(const Block& block) = 0;
    // A lane has reached its own .local or .param bytes, at this offset in the whole area.
    virtual void accessed_frame(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/, const FrameRequest& /*at*/) {
    }
    // The active lanes have their answers from a shuffle, a vote, a match or a reduction. See Warp::shuffled_from.
    virtual void answered(const Warp& /*warp*/, const Op& /*op*/) {}
};

}  // namespace wb::cpu
