// One piece of memory that a kernel can address, with what is remembered about each granule of it.
// A granule is as wide as the narrowest access to the region, and at most one cell.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "trace/trace.hpp"

namespace wb::cpu {

struct LentMemory;

// One access to each granule. Time and site are undefined where the thread is kNoThread.
struct AccessColumn {
    std::vector<ThreadNumber> thread;
    std::vector<uint32_t> time;
    std::vector<uint16_t> site;

    void resize(size_t granules) {
        thread.resize(granules);
        time.resize(granules);
        site.resize(granules);
    }
    void set(size_t granule, ThreadNumber by, uint32_t at, uint16_t where) {
        thread[granule] = by;
        time[granule] = at;
        site[granule] = where;
    }
};

// What earlier attempts at a launch have learned about a region.
struct RegionPlan {
    uint32_t granule = 0;      // 0 until an access narrower than the default is seen
    bool keeps_reads = false;  // it is both read and written, so reads can race
    bool in_full = false;      // screen.hpp is not enough for it
};

struct MemoryPlan {
    std::vector<RegionPlan> regions, shared;
};

// The lanes of one warp that read shared memory with one operation, while nothing was writing it.
struct DeferredRead {
    ThreadNumber lane0 = 0;
    uint32_t lanes = 0, size = 0, time = 0;
    uint16_t site = 0;
    std::array<uint32_t, kWarpSize> offset{};
};

struct Region {
    std::string name;
    Space space = Space::Global;
    uint32_t index = 0;  // among the launch's regions, or among the block's shared ones
    int buffer = -1;
    std::span<std::byte> bytes;  // of `storage`, unless they are lent
    Bytes storage;
    bool filled = false;  // holds defined values before the launch
    bool keeps_reads = false;
    bool has_atomics = false;  // so `reads` may hold writes as well
    uint32_t cell = 4;
    uint32_t granule_shift = 2;
    uint32_t bank_offset = 0;

    // For a whole program's launches.
    uint64_t address = 0;              // if it has one besides its window
    LentMemory* lent = nullptr;
    const ByteSet* defined = nullptr;  // what had a value before the launch, where it is not `filled`
    ByteSet own_defined;               // that, unless it is lent
    bool recorded = true;              // in the columns below
    bool screened = false;             // checked by screen.hpp instead
    bool logs_writes = false;          // for the trace

    AccessColumn last_write;
    // Two unordered reads are enough to find a race with any later write: it cannot be by the thread of both.
    std::array<AccessColumn, 2> reads;
    std::vector<uint32_t> writes;    // where it logs them
    std::vector<uint8_t> contested;  // likewise

    // Shared memory only. Between two barriers it is mostly only read, and then no read can race. Such reads wait in a
    // list: they go into `reads` if a write does come, and otherwise the next barrier makes them of no interest.
    std::vector<DeferredRead> deferred_reads;
    uint32_t written_at = 0;    // the time of the latest write
    uint32_t written_upto = 0;  // every granule below this one has been written
    uint32_t unrecorded_at = 0;  // the time of the latest read that took a shortcut

    size_t granules() const { return (bytes.size() + (size_t{1} << granule_shift) - 1) >> granule_shift; }
    // In any of these bytes, before the launch.
    bool had_value(uint64_t offset, uint64_t size) const {
        return defined != nullptr && defined->overlaps({offset, offset + size});
    }
    void resize(size_t size) {
        storage.resize(size);
        bytes = storage;
    }
    void size_records(const RegionPlan& plan);
    void clear_records(size_t first, size_t last);
};

}  // namespace wb::cpu
