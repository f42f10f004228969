#include "engine/cpu/shortcuts.hpp"

#include "engine/cpu/block.hpp"

namespace wb::cpu {
namespace {

constexpr uint32_t kHalf = kWarpSize / 2;

// Where the two halves of a warp start, in elements from the start of the region.
struct Halves {
    uint32_t low = 0, high = 0;
    bool in_a_row = false;  // or else the lanes of each half share one element
};

template <class Word, class T>
bool find_halves(const Word* at, const Shortcut& shortcut, Halves& halves) {
    const Word step = at[1] - at[0], spread = step == 0 ? 0 : ~Word{0};
    Word astray = 0;
    for (uint32_t lane = 0; lane < kHalf; ++lane) {
        const Word apart = static_cast<Word>(lane * sizeof(T)) & spread;
        astray |= ((at[lane] - apart) ^ at[0]) | ((at[kHalf + lane] - apart) ^ at[kHalf]);
    }
    const Word low = at[0] - static_cast<Word>(shortcut.origin), high = at[kHalf] - static_cast<Word>(shortcut.origin);
    const uint64_t furthest = std::max<Word>(low, high), reach = step == 0 ? sizeof(T) : kHalf * sizeof(T);
    halves = {static_cast<uint32_t>(low / sizeof(T)) + shortcut.first, static_cast<uint32_t>(high / sizeof(T)) + shortcut.first,
              step != 0};
    return astray == 0 && (low | high) % sizeof(T) == 0 && furthest < shortcut.room && furthest + reach <= shortcut.room;
}

// A read needs no record if nothing has been written since the latest barrier, and nothing is until the next.
bool reads_settled(Block& block, Region& region, const Halves& halves) {
    if (block.order.since_barrier(region.written_at)) return false;
    const uint32_t count = halves.in_a_row ? kHalf : 1;
    const ThreadNumber* writer = region.last_write.thread.data();
    if (std::max(halves.low, halves.high) + count > region.written_upto) {
        while (region.written_upto < region.last_write.thread.size() && writer[region.written_upto] != kNoThread)
            ++region.written_upto;
        bool unwritten = false;
        for (uint32_t i = 0; i < count; ++i)
            unwritten |= writer[halves.low + i] == kNoThread || writer[halves.high + i] == kNoThread;
        if (unwritten) return false;
    }
    region.unrecorded_at = block.order.tick();
    return true;
}

template <Access Kind>
void screen_halves(Warp& warp, const Shortcut& shortcut, const Halves& halves) {
    Block& block = warp.block;
    Footprint& footprint = *shortcut.footprint;
    const Region& region = *shortcut.region;
    const auto take = [&](uint32_t granule, uint32_t count, uint32_t lane) {
        if (shortcut.has_owners) {
            const uint32_t owner = halves.in_a_row ? block.screen.owner(warp.index * kWarpSize + lane) : block.screen.several();
            if (!block.screen.claim<Kind>(footprint, granule, count, owner)) check_in_full(block.run, region);
            return;
        }
        for_lines(granule, count, [&](uint32_t line, uint32_t bits, uint32_t) {
            uint32_t& marks = footprint.marks(Kind, line);
            if (Kind == Access::Write && (marks & bits) != 0 && region.screened) keep_owners(block.run, region);
            marks |= bits;
        });
    };
    if (halves.in_a_row && halves.high == halves.low + kHalf) return take(halves.low, kWarpSize, 0);
    const uint32_t count = halves.in_a_row ? kHalf : 1;
    take(halves.low, count, 0);
    if (Kind == Access::Write || shortcut.has_owners || halves.high != halves.low) take(halves.high, count, kHalf);
}

template <Access Kind, Pointer From, class T>
void take_shortcut(Warp& warp, const Op& op) {
    using Word = std::conditional_t<From == Pointer::Shared, uint32_t, uint64_t>;
    Block& block = warp.block;
    const Shortcut& shortcut = block.shortcuts[op.target];
    Halves halves;
    if (warp.active != kAllLanes || !find_halves<Word, T>(warp.in<Word>(op.slot[0]), shortcut, halves) ||
        (Kind == Access::Write && !halves.in_a_row))
        return op.finish(warp, op);
    if constexpr (From == Pointer::Shared) {
        if (block.run.launch.checks && !reads_settled(block, *shortcut.region, halves)) return op.finish(warp, op);
    } else {
        screen_halves<Kind>(warp, shortcut, halves);
        if (Kind == Access::Read && shortcut.unwritten_reads != nullptr) *shortcut.unwritten_reads += kWarpSize;
    }
    block.worker.steps += 2;
    if (shortcut.notes_progress) warp.note_progress(op);

    std::byte *low = shortcut.bytes + size_t{halves.low} * sizeof(T), *high = shortcut.bytes + size_t{halves.high} * sizeof(T);
    if constexpr (Kind == Access::Write) {
        block.note_change(Space::Global);
        std::array<T, kWarpSize> values;
        for (uint32_t lane = 0; lane < kWarpSize; ++lane) values[lane] = static_cast<T>(warp.in<T>(op.slot[1])[lane]);
        std::memcpy(low, values.data(), kHalf * sizeof(T));
        std::memcpy(high, &values[kHalf], kHalf * sizeof(T));
    } else {
        Bits<T>* values = warp.whole_row<Bits<T>>(op.slot[1]);
        const auto load_half = [&](const std::byte* from, Bits<T>* to) {
            std::array<T, kHalf> half;
            if (halves.in_a_row)
                std::memcpy(half.data(), from, sizeof half);
            else
                half.fill(read_as<T>(from));
            for (uint32_t lane = 0; lane < kHalf; ++lane) to[lane] = half[lane];
        };
        load_half(low, values);
        load_half(high, values + kHalf);
    }
}

template <class T>
Handler shortcut_for(Access kind, Simd simd, Pointer pointer) {
    if (pointer == Pointer::Shared)
        return kind == Access::Read ? for_simd<take_shortcut<Access::Read, Pointer::Shared, T>>(simd) : nullptr;
    return kind == Access::Read ? for_simd<take_shortcut<Access::Read, Pointer::Generic, T>>(simd)
                                : for_simd<take_shortcut<Access::Write, Pointer::Generic, T>>(simd);
}

// The stretch around the request in which every byte had a value, or none had.
ByteRange alike_around(const Region& region, uint64_t offset) {
    const std::vector<ByteRange>& ranges = region.defined->ranges();
    const auto next = std::ranges::upper_bound(ranges, offset, {}, &ByteRange::end);
    if (next != ranges.end() && next->begin <= offset) return *next;
    return {next == ranges.begin() ? 0 : std::prev(next)->end, next == ranges.end() ? region.bytes.size() : next->begin};
}

}  // namespace

Handler shortcut_handler(Access kind, Simd simd, Pointer pointer, uint32_t element_bytes, uint32_t elements) {
    if (elements != 1 || element_bytes == 2) return nullptr;
    return (element_bytes == 1 ? shortcut_for<uint8_t> : element_bytes == 4 ? shortcut_for<uint32_t> : shortcut_for<uint64_t>)(
        kind, simd, pointer);
}

void open_shortcut(Warp& warp, const Op& op, const MemoryRequest& request, uint64_t* unwritten_reads) {
    Block& block = warp.block;
    Region& region = *request.region;
    if (op.finish == nullptr || request.lanes != kAllLanes || request.size != 1U << region.granule_shift) return;
    Shortcut& shortcut = block.shortcuts[op.target];
    const Site& site = block.run.program.sites[op.site];
    const bool is_shared = region.space == Space::Shared, is_split = region.screened && !region.filled && site.access == Access::Read;
    if ((shortcut.region == &region && !is_split) || site.strong || is_shared != (static_cast<Pointer>(op.other) == Pointer::Shared) ||
        (is_shared && block.run.plan.shared[region.index].keeps_reads))
        return;
    ByteRange range{0, region.bytes.size()};
    if (is_split) {
        const bool has_value = region.defined->overlaps({request.lowest, request.lowest + uint64_t{1}});
        // What the launch writes itself has to be looked up, and a header's line depends on its caller.
        if (!has_value && (unwritten_reads == nullptr || region.keeps_reads || site.line == 0)) return;
        if (has_value) unwritten_reads = nullptr;
        range = alike_around(region, request.lowest);
        range.begin = std::min(range.end, (range.begin + request.size - 1) / request.size * request.size);
    }
    const uint64_t start = is_shared ? address::of_shared(region.index) : region.address;
    shortcut = {.origin = start + range.begin - static_cast<uint64_t>(op.offset),
                .room = range.size(),
                .first = static_cast<uint32_t>(range.begin / request.size),
                .has_owners = region.screened && region.keeps_reads,
                .notes_progress = block.run.program.has_barrier && !site.merged,
                .bytes = region.bytes.data(),
                .region = &region,
                .footprint = is_shared ? nullptr : &block.worker.footprints[region.index],
                .unwritten_reads = unwritten_reads};
    // Memory that the program has pinned may begin anywhere.
    if (start % request.size != 0) shortcut.room = 0;
}

}  // namespace wb::cpu
