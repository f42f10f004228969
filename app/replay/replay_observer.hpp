// What all replays share: running the launch again, and cutting its operations into steps.
#pragma once

#include "engine/cpu/block.hpp"
#include "replay/replay.hpp"
#include "replay/timeline.hpp"

namespace wb::replay {

// One lane's access to a buffer, a variable or shared memory.
struct LaneAccess {
    ThreadNumber thread = kNoThread;
    Access access = Access::Read;
    std::string_view name;
    Space space = Space::Global;
    int64_t offset = 0;  // in bytes
    uint32_t size = 0;
    const std::byte* bytes = nullptr;  // as the access left them; null if it missed

    // An atomic is both a read and a write.
    bool is_of(const MemoryRef& memory, const Shape& shape) const {
        return access != (memory.reads ? Access::Write : Access::Read) && is_in(memory, shape);
    }
    bool is_in(const MemoryRef& memory, const Shape& shape) const {
        return name == memory.name && (memory.block ? space == Space::Shared && shape.block_of(thread) == *memory.block
                                                    : space != Space::Shared);
    }
};

Trace run_watched(const ReplayInput& input, cpu::Observer& observer, const std::stop_token& cancel,
                  ThreadNumber favoured = kNoThread);

class ReplayObserver : public cpu::Observer {
public:
    explicit ReplayObserver(const ReplayInput& watched) : input(watched), shape(watched.launch.shape) {}

    // The engine may begin again, and so may call `begin` more than once.
    Trace run(const std::stop_token& cancel, ThreadNumber favoured = kNoThread) {
        return run_watched(input, *this, cancel, favoured);
    }

protected:
    virtual void begin() = 0;
    virtual void stepped(const Step& /*step*/) {}  // before its first operation
    virtual void about_to(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/) {}
    virtual void jumping(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/) {}  // which is part of no step
    virtual void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/, const LaneAccess& /*touch*/) {}
    void executed(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/) override {}

    [[noreturn]] static void stop() { throw cpu::AbandonAttempt{}; }
    const cpu::Origin& origin_of(const cpu::Op& op) const;
    // The type that the instruction behind a memory operation gives its elements.
    Scalar element_of(const cpu::Op& op, std::string_view memory) const;

    const ReplayInput& input;
    const Shape& shape;

private:
    void restart() final;
    void executing(const cpu::Warp& warp, const cpu::Op& op) final;
    void accessed(const cpu::Warp& warp, const cpu::Op& op, const cpu::MemoryRequest& request) final;
    void strayed(const cpu::Warp& warp, unsigned lane, const Fault& fault) final;
    void passed_barrier(const cpu::Block& /*block*/) final { ++barriers_; }

    Step step_;
    const cpu::Op* op_ = nullptr;
    uint32_t barriers_ = 0;
};

}  // namespace wb::replay
