// Launches that work in the caller's own memory, as those of a whole program do. Such a launch costs time and memory
// for what it touches, however large its buffers are. It has all the checks, but it leaves no writers and no counters
// in its trace.
//
// An attempt may be abandoned, so each page is backed up before it is first written. Afterwards the backup shows the
// memory as it was, for a second look at the launch.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <span>

#include "engine/cpu/region.hpp"

namespace wb::cpu {

// It takes the place of the buffer or the variable that has its address.
struct LentMemory {
    uint64_t address = 0;
    std::span<std::byte> bytes;
    const ByteSet* defined = nullptr;  // what had a value before the launch; null for all of it
    // If there is one, `bytes` are scratch, and this fills in each part before it is used. It needs a single core.
    std::function<void(ByteRange)> fetch;
    Touched touched;  // by the launch
};

struct InPlace {
    std::deque<LentMemory> memory;
    MemoryPlan& plan;  // that earlier launches of the kernel came to, which saves this one from starting again
};

class Backup {
public:
    void start(std::span<const Region> regions);       // forgets what it holds
    void save(const Region& region, ByteRange range);  // on any core
    // Into the same offsets of `to`, which may be the region's own memory.
    void copy_as_before(const Region& region, ByteRange range, std::byte* to) const;

private:
    static constexpr uint64_t kPageBytes = 4096;
    static constexpr uint32_t kBeingSaved = UINT32_MAX, kRepeats = UINT32_MAX - 1;

    struct Page {
        uint64_t state = 0;  // the attempt that saved it, and in the low half where it is among `saved_`
        // With kRepeats, all that it holds. Fresh memory is like that, and so is an array of one number.
        std::array<std::byte, 8> pattern{};
    };

    std::vector<std::vector<Page>> pages_;  // for each region
    std::unique_ptr<std::byte[]> saved_;    // NOLINT(modernize-avoid-c-arrays): only the pages in use take memory
    uint64_t room_ = 0, attempt_ = 0;
    std::atomic<uint32_t> used_ = 0;
};

}  // namespace wb::cpu
