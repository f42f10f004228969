// What the stand-in runtime needs from the operating system, inside a learner's program that `supervise` started.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

namespace wb::platform {

// Addresses in the program's own code, innermost first. They are those of its file, so they fit 32 bits.
struct Frames {
    std::array<uint32_t, 62> at{};
    uint32_t count = 0;
};
// `interrupted` is the instruction at which a signal came, if one did.
Frames calling_frames(uint64_t interrupted = 0);

struct Crash {
    int signal = 0;
    bool stack_is_full = false;
    uint64_t address = 0;
    Frames frames;
};
// `handler` runs inside the signal handler, and then the program dies.
void watch_for_crashes(void (*handler)(const Crash&));

inline constexpr uint64_t kPageBytes = 4096;

// An access that a page's protection has stopped.
struct PageFault {
    enum class Answer : uint8_t { Crash, Retry, RetryOneInstruction };
    uint64_t address = 0, instruction = 0;
    bool writes = false;

    bool by_program() const;  // rather than by a library
};
// Both run inside signal handlers, on the thread that made the access. `stepped` follows RetryOneInstruction.
void watch_for_page_faults(PageFault::Answer (*faulted)(const PageFault&), void (*stepped)());

void tell_supervisor(const void* bytes, size_t count);  // safe in a signal handler

// Zeroed memory, of which a page takes room only once it is used. Large pages are quicker, if most will be.
struct FreeBytes {
    void operator()(std::byte* bytes) const { std::free(bytes); }
};
using ZeroedBytes = std::unique_ptr<std::byte, FreeBytes>;
ZeroedBytes zeroed_bytes(uint64_t count, bool in_large_pages);

// Zeroed memory at exactly `address`. False if that is taken, or there is no memory.
bool map_at(uint64_t address, uint64_t bytes);
void unmap(uint64_t address, uint64_t bytes);
enum class Protection : uint8_t { Shut, ReadOnly, Open };
bool protect(uint64_t address, uint64_t bytes, Protection protection);  // every page that these bytes touch
std::vector<bool> pages_in_use(uint64_t address, uint64_t bytes);       // of `map_at`: those that have been touched
bool is_mapped(uint64_t address);

inline std::byte* pointer_to(uint64_t address) {
    return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}
inline uint64_t address_of(const void* pointer) { return reinterpret_cast<uint64_t>(pointer); }

}  // namespace wb::platform
