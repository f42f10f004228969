// The simulated device's memory. Allocations lie far apart at addresses where the host has nothing, and an address is
// not soon used again. So an overrun never lands in a neighbour, a freed pointer stays bad, and host code that follows
// a device pointer crashes, as it does with a GPU. Only managed and pinned memory is really there.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "engine/cpu/in_place.hpp"
#include "journal/journal.hpp"

namespace wb::runtime {

using journal::MemoryKind;

// A GPU maps its memory in pages of this size, and notices only the accesses that leave them.
inline constexpr int64_t kLargePage = 2 << 20;

class Allocation {
public:
    uint32_t id = 0;
    MemoryKind memory = MemoryKind::Device;
    uint64_t address = 0, bytes = 0, pitch = 0;
    std::string variable;     // its name in the source, if it is one
    bool registered = false;  // the program's own memory, which it has pinned
    bool changed = false;     // since the module gave it its first value

    // From the launches that reached it.
    uint32_t element = 0;         // bytes; 0 if unknown
    bool gaps_are_meant = false;  // so bytes that stay unwritten are no sign of a mistake
    // The kernel of the latest one that only read it, and of the latest that wrote it, with the bytes that each
    // reached.
    std::array<std::pair<const void*, uint64_t>, 2> latest{};
    ByteSet left_out;       // by the latest launch that seemed to stop short
    bool in_parts = false;  // launches take turns at its parts

    bool on_host() const { return memory == MemoryKind::Managed || memory == MemoryKind::Pinned; }
    journal::MemoryLocation place(uint64_t offset) const { return {memory, id, offset, variable}; }
    std::span<std::byte> data();
    void wrote(const ByteSet& written);
    void unset(const ByteSet& copied);  // from bytes that nothing had written
    ByteSet unwritten() const;
    ByteSet unwritten_elements() const;  // without padding, and without what is meant to be
    // The aligned words in it that lie between the two addresses.
    const std::vector<uint64_t>& words_between(uint64_t lowest, uint64_t highest);

    cpu::LentMemory lend();

private:
    platform::ZeroedBytes contents_;  // made when first needed
    void find_host_writes();

    ByteSet defined_;
    bool used_ = false;  // by the runtime; until then only the host can have written it
    std::vector<uint64_t> words_;
    ByteSet unsearched_;  // for them
};

class Allocations {
public:
    struct Freed {
        uint32_t id = 0;
        MemoryKind memory = MemoryKind::Device;
        uint64_t bytes = 0;
    };

    Allocation* allocate(MemoryKind memory, uint64_t bytes);  // null if there is no room
    Allocation& declare(MemoryKind memory, uint64_t bytes, std::string name);
    Allocation& pin(uint64_t address, uint64_t bytes);
    void release(Allocation& allocation);
    void release_all();  // but the variables

    Allocation* at(uint64_t address, uint64_t slack = 0);
    const Freed* freed_at(uint64_t address) const;
    // On a GPU small allocations share a page, which stays while any of them does.
    bool is_unmapped(const Freed& freed) const { return freed.bytes > kLargePage / 2 || in_use_ == 0; }
    journal::MemoryLocation place_of(uint64_t address);
    // Calls `visit` for each allocation that an aligned word of `holder` points into.
    void follow(Allocation& holder, const std::function<void(Allocation&)>& visit);
    void follow(std::span<const std::byte> holder, const std::function<void(Allocation&)>& visit);
    uint64_t in_use() const { return in_use_; }
    const std::set<const Allocation*>& on_host() const { return on_host_; }

private:
    uint64_t next_address(uint64_t bytes);
    Allocation& add(MemoryKind memory, uint64_t address, uint64_t bytes);
    std::pair<uint64_t, uint64_t> bounds() const;

    std::map<uint64_t, Allocation> live_;
    std::map<uint64_t, Freed> freed_;
    std::set<const Allocation*> on_host_;
    uint64_t in_use_ = 0, allocated_ = 0, declared_ = 0;
    uint32_t last_id_ = 0;
};

}  // namespace wb::runtime
