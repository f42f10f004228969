// What the host tells the recording code on the device, and what that code writes back. Compiled for both.
// Addresses are the device's.
#pragma once

#include <cstdint>

namespace wb::gpu {

inline constexpr uint32_t kTableBuffers = 32;

// What the code that calls the recorder is about to do, in the order of wb::Access. The last is a store whose
// value is passed too.
enum Intent : uint8_t { kLoad, kStore, kAtomic, kStoreOfValue };

// Most cells are written once, and memory traffic is what recording costs. So a cell's first write leaves only its
// thread, and the rest of its record is touched by later writes alone.
struct LastWrite {
    uint32_t thread;  // plus 1, so that zeroed memory means nobody; with kHasValue if the value is known
    uint32_t value;   // the low bits of what it stored
};
inline constexpr uint32_t kHasValue = 1U << 31;

struct LoggedWrite {
    int64_t cell;
    uint32_t buffer;
    LastWrite write;
};

// Taking a number from one counter gives the exact order of blocks, but in a large grid it costs twice as much as the
// rest of the recording. There each block reads the clock.
inline constexpr uint32_t kMaxCountedBlocks = 16384;

struct BlockRecord {
    unsigned long long started;
    uint32_t multiprocessor;
};

// One for each guarded instruction.
struct SiteRecord {
    unsigned long long count;
    uint64_t address;  // of the first miss
    uint32_t thread;
};

struct OverrunRecord {
    unsigned long long count;
    unsigned long long nearest, farthest;  // distances in cells from the buffer's edge; `nearest` is complemented
};

struct Header {
    unsigned long long began;  // on the device's clock
    unsigned long long overwritten, strays;
    unsigned long long heap_start, heap_end;  // around all that malloc has given; `heap_start` is complemented
    uint32_t expired;
    OverrunRecord overruns[kTableBuffers][2];  // NOLINT(modernize-avoid-c-arrays): device code
    uint32_t blocks_started;                   // far from what every thread reads
};

struct BufferEntry {
    uint64_t start, bytes;
    uint64_t first_writer, last_write, later_writes, contested;
    uint64_t cell_shift;
};

// Buffers start `spacing` apart, so that a stray access falls into the emptiness around the one that it missed.
struct Table {
    uint64_t header, blocks, wrote, strayed, overwritten, strays, sites;
    uint64_t spacing_shift;
    uint64_t nanoseconds;  // after which loops are ended
    uint32_t log_size;
    uint32_t shared_end;
    uint32_t buffer_count;
    BufferEntry buffers[kTableBuffers];  // NOLINT(modernize-avoid-c-arrays): device code
};

}  // namespace wb::gpu
