// The bits in which each core notes the granules of global memory that it has touched. They show whether the cores kept
// apart, whether a long loop still reaches new cells, and what a whole program's launch has to be ordered with.
#pragma once

#include <deque>
#include <span>

#include "engine/cpu/in_place.hpp"
#include "engine/cpu/observer.hpp"

namespace wb::cpu {

struct Attempt;
class Footprints;

// A line is 32 granules, and a chunk 32 lines. There is a word for each kind of access and each line.
struct Chunk {
    static constexpr uint32_t kLines = 32, kGranules = kLines * kWarpSize;
    using Words = std::array<std::array<uint32_t, kLines>, 3>;

    Words marks;
    Words owners;  // see screen.hpp; undefined where there is no mark
    uint32_t number = 0;
    bool writable = false;  // it has been backed up, or need not be
};

// Of one core in one region. Chunks are made as they are reached.
class Footprint {
public:
    void open(Footprints& owner, const Region& region);

    Chunk& reach(Access kind, uint32_t line) {
        Chunk* chunk = table_[line / Chunk::kLines];
        return chunk != nullptr && (kind == Access::Read || chunk->writable) ? *chunk : prepare(kind, line);
    }
    uint32_t& marks(Access kind, uint32_t line) {
        return reach(kind, line).marks[static_cast<size_t>(kind)][line % Chunk::kLines];
    }
    // Returns whether any of the granules had that mark already, or gets it twice.
    bool mark(Access kind, const MemoryRequest& request);
    Chunk* find(uint32_t number) const { return table_[number]; }
    std::span<Chunk* const> chunks() const { return used_; }

    bool was_read = false, was_written = false;
    bool marks_all = false;  // rather than only what keeping the cores apart needs

private:
    Chunk& prepare(Access kind, uint32_t line);
    bool mark_scattered(Access kind, const MemoryRequest& request);

    Footprints* owner_ = nullptr;
    const Region* region_ = nullptr;
    std::vector<Chunk*> table_, used_;
};

// Calls `visit(line, bits, bit of the first granule)` for the granules that `among` counts from `granule` on. In a
// second line, that bit is below zero.
void for_lines(uint32_t granule, uint32_t among, auto&& visit) {
    const uint32_t bit = granule % kWarpSize;
    const uint64_t bits = uint64_t{among} << bit;
    visit(granule / kWarpSize, static_cast<uint32_t>(bits), bit);
    if (bits >> kWarpSize != 0)
        visit(granule / kWarpSize + 1, static_cast<uint32_t>(bits >> kWarpSize), bit - kWarpSize);
}

inline bool Footprint::mark(Access kind, const MemoryRequest& request) {
    const uint32_t shift = request.region->granule_shift;
    if (!request.dense || request.size != 1U << shift) return mark_scattered(kind, request);
    uint32_t again = 0;
    for_lines(request.offset[0] >> shift, kAllLanes, [&](uint32_t line, uint32_t bits, uint32_t) {
        uint32_t& word = marks(kind, line);
        again |= std::exchange(word, word | bits) & bits;
    });
    return again != 0;
}

// Of one core. Its memory is reused from launch to launch.
class Footprints {
public:
    void start(const Attempt& run);
    void mark_everything(const Attempt& run);  // from now on
    uint64_t count_marks() const;

    Footprint& operator[](size_t region) { return by_region_[region]; }
    const Footprint& operator[](size_t region) const { return by_region_[region]; }

    std::deque<Lanes<uint32_t>> owner_rows;  // see screen.hpp

private:
    friend class Footprint;

    std::vector<Footprint> by_region_;
    std::deque<Chunk> chunks_;
    size_t chunks_used_ = 0;
    Backup* backup_ = nullptr;
};

// Whether the cores kept clear of each other. If not, corrects the plan.
bool footprints_apart(Attempt& run, std::span<const Footprints> by_worker);
// Fills in what the trace, or the memory that was lent, says was touched.
void hand_over_footprints(const Attempt& run, std::span<const Footprints> by_worker);

}  // namespace wb::cpu
