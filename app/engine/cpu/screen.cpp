#include "engine/cpu/screen.hpp"

#include "engine/cpu/checks.hpp"
#include "engine/cpu/shortcuts.hpp"

namespace wb::cpu {
namespace {

// Whether any of the granules that a lane reaches has been written in this launch, and whether all have.
std::pair<bool, bool> lane_is_written(const Footprint& footprint, const MemoryRequest& request, unsigned lane) {
    const uint32_t shift = request.region->granule_shift, granule = request.offset[lane] >> shift;
    const Chunk* chunk = footprint.find(granule / Chunk::kGranules);
    if (chunk == nullptr) return {false, false};
    const uint32_t at = granule / kWarpSize % Chunk::kLines;
    const uint32_t bits = ((1U << (request.size >> shift)) - 1) << granule % kWarpSize;
    const uint32_t written = bits & (chunk->marks[static_cast<size_t>(Access::Write)][at] |
                                     chunk->marks[static_cast<size_t>(Access::Atomic)][at]);
    return {written != 0, written == bits};
}

// Plain cases are reported here, since programs that only measure time often leave their inputs unwritten. Parts of
// structs and vectors go to the full check. Returns the count of the fault, if all the lanes have it.
uint64_t* find_unwritten(Warp& warp, const Op& op, const MemoryRequest& request, const Footprint& footprint) {
    const Region& region = *request.region;
    const Site& site = warp.block.run.program.sites[op.site];
    const ByteRange reached{request.lowest, uint64_t{request.highest} + request.size};
    if (region.filled || !site.looks_at_value() || site.is_unwanted(request.size) || region.defined->covers(reached))
        return nullptr;
    uint32_t unwritten = request.lanes;
    if (footprint.was_written || region.defined->overlaps(reached))
        for_lanes(request.lanes, [&](unsigned lane) {
            const auto [any, all] = lane_is_written(footprint, request, lane);
            const ByteRange own{request.offset[lane], uint64_t{request.offset[lane]} + request.size};
            if (any && !all && site.needed != 0 && !region.defined->covers(own)) check_in_full(warp.block.run, region);
            if (any || region.defined->overlaps(own)) unwritten &= ~kLaneBit[lane];
        });
    if (unwritten == 0) return nullptr;
    if (site.padding != 0 || site.access == Access::Atomic) check_in_full(warp.block.run, region);
    const unsigned lead = first_lane(unwritten);
    Fault fault = fault_in(region, FaultKind::UninitializedRead, {warp.thread(lead), warp.line_at(op)},
                           request.offset[lead], request.size);
    fault.count = static_cast<uint64_t>(std::popcount(unwritten));
    uint64_t& count = warp.block.worker.log->add(fault).count;
    return unwritten == request.lanes ? &count : nullptr;
}

[[WARPBOOK_CLONES]] bool claim_lanes(Access kind, Warp& warp, const MemoryRequest& request, Footprint& footprint) {
    Screen& screen = warp.block.screen;
    const uint32_t shift = request.region->granule_shift, each = request.size >> shift, size = request.size;
    const uint32_t paired = request.lanes & request.lanes << 1;
    const uint32_t repeating = paired & lanes_following(request, std::equal_to());
    if (kind == Access::Write && repeating != 0) return false;
    bool in_order = true;
    for (uint32_t rest = request.lanes; rest != 0;) {
        const unsigned lead = first_lane(rest);
        const uint32_t start = request.offset[lead] - lead * size;
        const auto sharing = static_cast<uint32_t>(std::countr_one(uint64_t{repeating} >> (lead + 1)));
        // Other lanes whose granules are as far apart as they are themselves go with this one.
        const uint32_t in_step =
            sharing != 0 || each != 1
                ? kLaneBit[lead]
                : rest & lanes_where([&](unsigned lane) { return request.offset[lane] == start + lane * size; });
        const uint32_t owner = sharing != 0 ? screen.several() : screen.owner(warp.index * kWarpSize + lead);
        for (uint32_t part = 0; part < each; ++part)
            in_order &= screen.claim(kind, footprint, (request.offset[lead] >> shift) + part, in_step >> lead, owner);
        rest &= ~(in_step | kAllLanes >> (kWarpSize - 1 - sharing) << lead);
    }
    return in_order;
}

}  // namespace

// A gap after each barrier's numbers keeps a line's owners from counting up across it.
Screen::Screen(Footprints& footprints, const Shape& shape)
    : footprints_(footprints),
      stride_(shape.block_threads() + kWarpSize + 1),
      span_(static_cast<uint32_t>((kHasRow - 2 * kFirstOwner) / shape.blocks())) {}

void Screen::start(uint32_t block) {
    block_ = interval_ = kFirstOwner + block * span_;
    used_ = false;
}

[[gnu::noinline]] bool Screen::share(Access kind, Chunk& chunk, uint32_t at, uint32_t bits, uint32_t owner) {
    const auto mine = static_cast<size_t>(kind);
    const uint32_t crowd = several();
    const auto is_in_order = [&](uint32_t known, uint32_t now) {
        return (int{is_earlier(known)} | (int{known == now} & int{now != crowd})) != 0;
    };
    // Single granules are common, and a loop over a whole line would waste its time on them.
    const auto where = [](uint32_t among, auto test) {
        return std::has_single_bit(among) ? (test(first_lane(among)) ? among : 0) : among & lanes_where(test);
    };
    for (size_t other = 0; other < chunk.marks.size(); ++other) {
        const uint32_t both = chunk.marks[other][at] & bits, known = chunk.owners[other][at];
        if (both == 0 || (other == mine && kind != Access::Write)) continue;
        if ((known & kHasRow) == 0) {
            if (!is_in_order(known + first_lane(both), owner + first_lane(both))) return false;
        } else if (const Lanes<uint32_t>& row = footprints_.owner_rows[known - kHasRow];
                   where(both, [&](unsigned bit) { return is_in_order(row[bit], owner + bit); }) != both) {
            return false;
        }
    }

    const uint32_t marked = chunk.marks[mine][at];
    uint32_t& known = chunk.owners[mine][at];
    if (marked == 0 || (known & kHasRow) == 0) {
        const uint32_t one = known + first_lane(marked);
        const bool is_crowd = owner + first_lane(bits) == crowd;
        if (!is_crowd && (marked == 0 || known == owner || ((marked & ~bits) == 0 && is_earlier(one)))) {
            known = owner;
            return true;
        }
        if (marked == bits && is_foreign(one)) {
            known = 0;
            return true;
        }
        Lanes<uint32_t>& row = footprints_.owner_rows.emplace_back();
        for (unsigned bit = 0; bit < kWarpSize; ++bit) row[bit] = known + bit;
        known = kHasRow + static_cast<uint32_t>(footprints_.owner_rows.size() - 1);
    }
    Lanes<uint32_t>& row = footprints_.owner_rows[known - kHasRow];
    const auto next = [&](unsigned bit) {
        const uint32_t old = row[bit], shared = is_foreign(old) ? 0 : crowd;
        return (int{(marked & kLaneBit[bit]) == 0} | int{is_in_order(old, owner + bit)}) != 0 ? owner + bit : shared;
    };
    if (std::has_single_bit(bits)) {
        row[first_lane(bits)] = next(first_lane(bits));
    } else {
        Lanes<uint32_t> updated;
        for (unsigned bit = 0; bit < kWarpSize; ++bit)
            updated[bit] = (bits & kLaneBit[bit]) != 0 ? next(bit) : row[bit];
        row = updated;
    }
    return true;
}

[[gnu::noinline]] void screen_request(Warp& warp, const Op& op, const MemoryRequest& request) {
    Attempt& run = warp.block.run;
    const Region& region = *request.region;
    const Site& site = run.program.sites[op.site];
    Footprint& footprint = warp.block.worker.footprints[region.index];
    uint64_t* unwritten_reads = nullptr;
    if (!region.screened) {
        footprint.mark(site.access, request);
    } else {
        // Only the full check passes on what a thread knows from a hand-off.
        if (site.strong && run.program.has_fence) check_in_full(run, region);
        unwritten_reads = find_unwritten(warp, op, request, footprint);
        if (!region.keeps_reads) {
            if (footprint.mark(site.access, request) && site.access == Access::Write) keep_owners(run, region);
        } else if (!claim_lanes(site.access, warp, request, footprint)) {
            check_in_full(run, region);
        }
    }
    open_shortcut(warp, op, request, unwritten_reads);
}

[[gnu::noinline]] void keep_owners(Attempt& run, const Region& region) {
    run.try_again([&](AttemptPlan& plan) { plan.regions[region.index].keeps_reads = true; });
}

[[gnu::noinline]] void check_in_full(Attempt& run, const Region& region) {
    run.try_again([&](AttemptPlan& plan) { plan.regions[region.index].in_full = true; });
}

}  // namespace wb::cpu
