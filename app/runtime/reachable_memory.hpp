// The memory that a launch can reach: what its arguments and variables point to, and so on from there. The engine works
// in it directly.
#pragma once

#include "runtime/device.hpp"

namespace wb::runtime {

class ReachableMemory {
public:
    // Adds the arguments and the buffers to `launch`, without their contents, and the buffers to `launched`.
    ReachableMemory(Device& gpu, Kernel& kernel, Launch& launch, journal::LaunchRecord& launched, void** arguments);

    // Searching memory for pointers takes long, so it is left out for kernels that seem to load none. Returns whether
    // it found more.
    bool follow_stored_pointers();

    std::span<Allocation* const> buffers() const { return buffers_; }
    const Touched& touched_in(size_t buffer) const { return in_place.memory[variables_.size() + buffer].touched; }
    bool holds_texture(const Allocation& allocation) const { return textured_.contains(&allocation); }
    // Calls `visit` with each buffer, in order, and then with each variable.
    void for_each(const std::function<void(Allocation&, cpu::LentMemory&)>& visit);

    cpu::InPlace in_place;

private:
    void add(Allocation& allocation, const signature::Parameter* parameter);
    void add_texture(uint64_t handle, const std::string& name);

    Device& gpu_;
    Launch& launch_;
    journal::LaunchRecord& launched_;
    std::set<const Allocation*> seen_, textured_;
    std::set<std::string> names_;
    std::vector<Allocation*> buffers_, variables_;
};

// That memory as it was before the device's latest launch, for a second run. Each part is copied when it is first used.
class MemoryBefore {
public:
    MemoryBefore(const Device& gpu, const cpu::InPlace& first, cpu::MemoryPlan& plan);

    cpu::RunOptions lend(cpu::RunOptions options);
    bool differs_from_first_run() const;

private:
    const cpu::InPlace& first_;
    std::vector<platform::ZeroedBytes> copies_;
    cpu::InPlace second_;
};

}  // namespace wb::runtime
