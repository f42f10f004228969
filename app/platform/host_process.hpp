// What the stand-in runtime needs from the operating system, inside a learner's program that `supervise` started.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace wb::platform {

// Addresses in the program's own code, innermost first. It is linked at a fixed place, so they fit 32 bits.
struct Frames {
    std::array<uint32_t, 62> at{};
    uint32_t count = 0;
};
Frames calling_frames();

struct Crash {
    int signal = 0;
    bool stack_is_full = false;
    uint64_t address = 0;
    Frames frames;
};
// `handler` runs inside the signal handler. If it returns true the program carries on, and otherwise it dies.
void watch_for_crashes(bool (*handler)(const Crash&));

void tell_supervisor(const void* bytes, size_t count);  // safe in a signal handler

// Zeroed memory at exactly `address`. False if that is taken, or there is no memory.
bool map_at(uint64_t address, uint64_t bytes);
void unmap(uint64_t address, uint64_t bytes);
void set_accessible(uint64_t address, uint64_t bytes, bool accessible);
bool is_mapped(uint64_t address);

inline std::byte* pointer_to(uint64_t address) {
    return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}
inline uint64_t address_of(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

}  // namespace wb::platform
