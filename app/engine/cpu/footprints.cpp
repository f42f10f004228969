#include "engine/cpu/footprints.hpp"

#include "engine/cpu/launch_memory.hpp"

namespace wb::cpu {
namespace {

ByteRange bytes_of(const Region& region, uint64_t granule, uint64_t count) {
    const auto byte_of = [&](uint64_t at) { return std::min<uint64_t>(at << region.granule_shift, region.bytes.size()); };
    return {byte_of(granule), byte_of(granule + count)};
}

void append_marked(ByteSet& bytes, const Region& region, const Chunk& chunk, Access kind) {
    const auto& words = chunk.marks[static_cast<size_t>(kind)];
    const uint64_t start = uint64_t{chunk.number} * Chunk::kGranules;
    uint32_t any = 0, all = kAllLanes;
    for (const uint32_t word : words) {
        any |= word;
        all &= word;
    }
    if (all == kAllLanes) return bytes.append(bytes_of(region, start, Chunk::kGranules));
    for (uint32_t line = 0; any != 0 && line < Chunk::kLines; ++line)
        for (uint64_t rest = words[line]; rest != 0; rest &= rest + (rest & (0 - rest))) {
            const int low = std::countr_zero(rest);
            bytes.append(bytes_of(region, start + uint64_t{line} * kWarpSize + static_cast<uint64_t>(low),
                                  static_cast<uint64_t>(std::countr_one(rest >> low))));
        }
}

Touched touched_in(const Region& region, std::span<const Footprints> by_worker) {
    Touched touched;
    for (const Footprints& footprints : by_worker) {
        const std::span<Chunk* const> used = footprints[region.index].chunks();
        std::vector<const Chunk*> chunks(used.begin(), used.end());
        if (!std::ranges::is_sorted(chunks, {}, &Chunk::number)) std::ranges::sort(chunks, {}, &Chunk::number);
        Touched own;
        for (const Chunk* chunk : chunks) {
            append_marked(own.read, region, *chunk, Access::Read);
            append_marked(own.written, region, *chunk, Access::Write);
            append_marked(own.updated, region, *chunk, Access::Atomic);
        }
        touched.read.add(own.read);
        touched.written.add(own.written);
        touched.updated.add(own.updated);
    }
    return touched;
}

bool writes_into(const Footprint& writer, const Footprint& other) {
    constexpr auto kRead = static_cast<size_t>(Access::Read), kWrite = static_cast<size_t>(Access::Write);
    uint32_t both = 0;
    for (const Chunk* mine : writer.chunks())
        if (const Chunk* theirs = other.find(mine->number))
            for (uint32_t line = 0; line < Chunk::kLines; ++line)
                both |= mine->marks[kWrite][line] & (theirs->marks[kRead][line] | theirs->marks[kWrite][line]);
    return both != 0;
}

}  // namespace

void Footprint::open(Footprints& owner, const Region& region) {
    for (const Chunk* chunk : used_) table_[chunk->number] = nullptr;
    used_.clear();
    table_.resize(std::max(table_.size(), region.granules() / Chunk::kGranules + 1));
    owner_ = &owner;
    region_ = &region;
    was_read = was_written = marks_all = false;
}

[[gnu::noinline]] Chunk& Footprint::prepare(Access kind, uint32_t line) {
    const uint32_t number = line / Chunk::kLines;
    const ByteRange bytes = bytes_of(*region_, uint64_t{number} * Chunk::kGranules, Chunk::kGranules);
    const LentMemory* lent = region_->lent;
    Chunk*& chunk = table_[number];
    if (chunk == nullptr) {
        if (owner_->chunks_used_ == owner_->chunks_.size()) owner_->chunks_.emplace_back();
        chunk = used_.emplace_back(&owner_->chunks_[owner_->chunks_used_++]);
        chunk->marks = {};
        chunk->number = number;
        chunk->writable = lent == nullptr || lent->fetch;
        if (lent != nullptr && lent->fetch) lent->fetch(bytes);
    }
    if (kind != Access::Read && !std::exchange(chunk->writable, true)) owner_->backup_->save(*region_, bytes);
    return *chunk;
}

[[gnu::noinline]] bool Footprint::mark_scattered(Access kind, const MemoryRequest& request) {
    const uint32_t shift = request.region->granule_shift;
    // An aligned access of up to 16 granules stays within one line.
    const uint32_t run = (1U << std::max(request.size >> shift, 1U)) - 1;
    // Neighbouring lanes mostly share a line, which is then stored once.
    uint32_t line = (request.offset[0] >> shift) / kWarpSize, bits = 0, again = 0;
    const auto store = [&] {
        uint32_t& word = marks(kind, line);
        again |= word & bits;
        word |= std::exchange(bits, 0);
    };
    for_lanes(request.lanes, [&](unsigned lane) {
        const uint32_t granule = request.offset[lane] >> shift;
        if (granule / kWarpSize != line) store();
        line = granule / kWarpSize;
        again |= bits & run << granule % kWarpSize;
        bits |= run << granule % kWarpSize;
    });
    store();
    return again != 0;
}

void Footprints::start(const Attempt& run) {
    by_region_.resize(std::max(by_region_.size(), run.regions.size()));
    // A region that this launch lacks may still hold chunks of an earlier one.
    for (size_t i = 0; i < by_region_.size(); ++i) by_region_[i].open(*this, run.regions[std::min(i, run.regions.size() - 1)]);
    chunks_used_ = 0;
    owner_rows.clear();
    backup_ = run.backup;
    if (run.notes_touched) mark_everything(run);
}

// The heap is left out, since it grows.
void Footprints::mark_everything(const Attempt& run) {
    for (const Region& region : run.regions) by_region_[region.index].marks_all = region.index != run.program.heap_region;
}

uint64_t Footprints::count_marks() const {
    uint64_t count = 0;
    for (size_t i = 0; i < chunks_used_; ++i)
        for (const auto& words : chunks_[i].marks)
            for (const uint32_t word : words) count += static_cast<uint64_t>(std::popcount(word));
    return count;
}

bool footprints_apart(Attempt& run, std::span<const Footprints> by_worker) {
    for (const Region& region : run.regions) {
        bool read = false, written = false, overlap = false;
        for (const Footprints& mine : by_worker) {
            const Footprint& own = mine[region.index];
            read |= own.was_read;
            written |= own.was_written;
            for (const Footprints& theirs : by_worker)
                overlap |= &mine != &theirs && own.was_written && writes_into(own, theirs[region.index]);
        }
        if (!overlap && (!read || !written || region.keeps_reads)) continue;
        run.next_plan.regions[region.index].keeps_reads |= read;
        run.next_plan.parallel = !overlap;
        return false;
    }
    return true;
}

void hand_over_footprints(const Attempt& run, std::span<const Footprints> by_worker) {
    for (const Region& region : run.regions)
        if (region.lent != nullptr) region.lent->touched = touched_in(region, by_worker);
    for (size_t i = 0; i < run.trace.buffers.size(); ++i) {
        const Region& region = run.regions[region_of_buffer(run.program, i)];
        run.trace.buffers[i].touched = run.notes_touched && region.lent == nullptr ? touched_in(region, by_worker) : Touched{};
    }
}

}  // namespace wb::cpu
