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

// Whether, in each half, the addresses rise by `Step` from lane to lane.
template <class Word, Word Step, bool Avx512>
bool rises_evenly(const Word* at) {
    if constexpr (Avx512) return simd::halves_rise_by<Word, Step>(at);
    Word astray = 0;
    for (uint32_t lane = 0; lane < kHalf; ++lane)
        astray |= ((at[lane] - lane * Step) ^ at[0]) | ((at[kHalf + lane] - lane * Step) ^ at[kHalf]);
    return astray == 0;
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
    const auto take = [&](uint32_t granule, uint32_t among, uint32_t lane) {
        if (shortcut.has_owners) {
            const uint32_t owner =
                halves.in_a_row ? block.screen.owner(warp.index * kWarpSize + lane) : block.screen.several();
            if (!block.screen.claim(Kind, footprint, granule, among, owner)) check_in_full(block.run, region);
            return;
        }
        for_lines(granule, among, [&](uint32_t line, uint32_t bits, uint32_t) {
            uint32_t& marks = footprint.marks(Kind, line);
            if (Kind == Access::Write && (marks & bits) != 0 && region.screened) keep_owners(block.run, region);
            marks |= bits;
        });
    };
    if (halves.in_a_row && halves.high == halves.low + kHalf) return take(halves.low, kAllLanes, 0);
    const uint32_t among = halves.in_a_row ? kAllLanes >> kHalf : 1;
    take(halves.low, among, 0);
    if (Kind == Access::Write || shortcut.has_owners || halves.high != halves.low) take(halves.high, among, kHalf);
}

// The same where it takes no more than setting bits, which is nearly always. Bits that it leaves on failing do no harm.
template <Access Kind>
bool only_mark(Warp& warp, const Shortcut& shortcut, const Halves& halves) {
    const auto take = [&](uint32_t granule, uint32_t among, uint32_t lane) {
        const uint32_t bit = granule % kWarpSize, at = granule / kWarpSize % Chunk::kLines;
        Chunk* chunk = shortcut.footprint->find(granule / Chunk::kGranules);
        if (chunk == nullptr || uint64_t{among} << bit > kAllLanes || (Kind == Access::Write && !chunk->writable))
            return false;
        uint32_t& marks = chunk->marks[static_cast<size_t>(Kind)][at];
        Screen& screen = warp.block.screen;
        if (shortcut.has_owners
                ? !halves.in_a_row ||
                      !screen.claim_own(Kind, *chunk, at, screen.owner(warp.index * kWarpSize + lane) - bit)
                : Kind == Access::Write && marks != 0)
            return false;
        marks |= among << bit;
        return true;
    };
    if (halves.in_a_row && halves.high == halves.low + kHalf) return take(halves.low, kAllLanes, 0);
    const uint32_t among = halves.in_a_row ? kAllLanes >> kHalf : 1;
    return Kind == Access::Read && take(halves.low, among, 0) &&
           ((halves.high == halves.low && !shortcut.has_owners) || take(halves.high, among, kHalf));
}

template <class To, class From>
void copy_half(void* to, const void* from) {
    WARPBOOK_INDEPENDENT
    for (size_t lane = 0; lane < kHalf; ++lane)
        write_as(static_cast<std::byte*>(to) + lane * sizeof(To),
                 static_cast<To>(read_as<From>(static_cast<const std::byte*>(from) + lane * sizeof(From))));
}

// The processor cannot see the stride of a loop, since all loads come from the same few instructions of its own.
template <class T>
void fetch_ahead(Shortcut& shortcut, const Halves& halves) {
    // Warp after warp in a row, it looks more than a page ahead, since a page is read whole when it is backed up.
    constexpr uint32_t kTurnsAhead = 4, kWarpsAhead = 48;
    const uint32_t stride = halves.low - std::exchange(shortcut.latest, halves.low);
    const uint32_t ahead = stride * (stride == kWarpSize ? kWarpsAhead : kTurnsAhead);
    for (const uint32_t element : {halves.low + ahead, halves.high + ahead})
        if (size_t{element} * sizeof(T) < shortcut.room)
            __builtin_prefetch(shortcut.bytes + size_t{element} * sizeof(T));
}

template <Handler Next>
[[gnu::noinline]] void shortcut_beyond(Warp& warp, const Op& op) {
    Next(warp, op);
}

// With a `Next`, it does only what needs no call, and so no saving of registers, and leaves the rest to that.
template <Access Kind, Pointer From, class T, bool InARow, bool Avx512, auto Next>
void move_halves(Warp& warp, const Op& op, const Address<From>* at) {
    using Word = Address<From>;
    constexpr uint64_t kReach = (InARow ? kHalf : 1) * sizeof(T);
    Block& block = warp.block;
    Shortcut& shortcut = block.shortcuts[op.target];
    const auto origin = static_cast<Word>(shortcut.origin);
    const Word to_low = at[0] - origin, to_high = at[kHalf] - origin, furthest = std::max(to_low, to_high);
    if (!rises_evenly<Word, InARow ? sizeof(T) : 0, Avx512>(at) || (to_low | to_high) % sizeof(T) != 0 ||
        furthest >= shortcut.room || furthest + kReach > shortcut.room)
        return op.finish(warp, op);
    const Halves halves{shortcut.first + static_cast<uint32_t>(to_low / sizeof(T)),
                        shortcut.first + static_cast<uint32_t>(to_high / sizeof(T)), InARow};
    if constexpr (From == Pointer::Shared) {
        if (block.run.launch.checks && !reads_settled(block, *shortcut.region, halves)) return op.finish(warp, op);
    } else {
        if constexpr (std::is_null_pointer_v<decltype(Next)>)
            screen_halves<Kind>(warp, shortcut, halves);
        else if (!only_mark<Kind>(warp, shortcut, halves))
            return shortcut_beyond<Next>(warp, op);
        if (Kind == Access::Read && shortcut.unwritten_reads != nullptr) *shortcut.unwritten_reads += kWarpSize;
    }
    block.worker.steps += 2;
    if (shortcut.notes_progress) warp.note_progress(op);

    std::byte *low = shortcut.bytes + size_t{halves.low} * sizeof(T),
              *high = shortcut.bytes + size_t{halves.high} * sizeof(T);
    if constexpr (Kind == Access::Write) {
        block.note_change(Space::Global);
        copy_half<T, Bits<T>>(low, warp.in<T>(op.slot[1]));
        copy_half<T, Bits<T>>(high, warp.in<T>(op.slot[1]) + kHalf);
    } else {
        Bits<T>* values = warp.whole_row<Bits<T>>(op.slot[1]);
        if (halves.in_a_row) {
            if (From != Pointer::Shared) fetch_ahead<T>(shortcut, halves);
            copy_half<Bits<T>, T>(values, low);
            copy_half<Bits<T>, T>(values + kHalf, high);
        } else {
            std::fill_n(values, kHalf, read_as<T>(low));
            std::fill_n(values + kHalf, kHalf, read_as<T>(high));
        }
    }
}

template <Access Kind, Pointer From, class T, bool Avx512, auto Next = nullptr>
void take_shortcut(Warp& warp, const Op& op) {
    const Address<From>* at = warp.in<Address<From>>(op.slot[0]);
    if (warp.active != kAllLanes) return op.finish(warp, op);
    if constexpr (Kind == Access::Read) {
        if (at[0] == at[1]) return move_halves<Kind, From, T, false, Avx512, Next>(warp, op, at);
    }
    move_halves<Kind, From, T, true, Avx512, Next>(warp, op, at);
}

template <Access Kind, Pointer From, class T>
Handler shortcut_for(Simd simd) {
    if constexpr (simd::kMayBeWider) {
        if (simd == Simd::Avx512)
            return on_avx512<take_shortcut<Kind, From, T, true, &on_avx512<take_shortcut<Kind, From, T, true>>>>;
        if (simd == Simd::Avx2)
            return on_avx2<take_shortcut<Kind, From, T, false, &on_avx2<take_shortcut<Kind, From, T, false>>>>;
    }
    return on_sse2<take_shortcut<Kind, From, T, false>>;
}

template <class T>
Handler shortcut_for(Access kind, Simd simd, Pointer pointer) {
    if (pointer == Pointer::Shared)
        return kind == Access::Read ? shortcut_for<Access::Read, Pointer::Shared, T>(simd) : nullptr;
    return kind == Access::Read ? shortcut_for<Access::Read, Pointer::Generic, T>(simd)
                                : shortcut_for<Access::Write, Pointer::Generic, T>(simd);
}

// The stretch around the request in which every byte had a value, or none had.
ByteRange alike_around(const Region& region, uint64_t offset) {
    const std::vector<ByteRange>& ranges = region.defined->ranges();
    const auto next = std::ranges::upper_bound(ranges, offset, {}, &ByteRange::end);
    if (next != ranges.end() && next->begin <= offset) return *next;
    return {next == ranges.begin() ? 0 : std::prev(next)->end,
            next == ranges.end() ? region.bytes.size() : next->begin};
}

}  // namespace

Handler shortcut_handler(Access kind, Simd simd, Pointer pointer, uint32_t element_bytes, uint32_t elements) {
    if (elements != 1 || element_bytes == 2) return nullptr;
    if (element_bytes == 1) return shortcut_for<uint8_t>(kind, simd, pointer);
    return element_bytes == 4 ? shortcut_for<uint32_t>(kind, simd, pointer)
                              : shortcut_for<uint64_t>(kind, simd, pointer);
}

void open_shortcut(Warp& warp, const Op& op, const MemoryRequest& request, uint64_t* unwritten_reads) {
    Block& block = warp.block;
    Region& region = *request.region;
    if (op.finish == nullptr || request.lanes != kAllLanes || request.size != 1U << region.granule_shift) return;
    Shortcut& shortcut = block.shortcuts[op.target];
    const Site& site = block.run.program.sites[op.site];
    const bool is_shared = region.space == Space::Shared,
               is_split = region.screened && !region.filled && site.access == Access::Read;
    if ((shortcut.region == &region && !is_split) || site.strong ||
        is_shared != (static_cast<Pointer>(op.other) == Pointer::Shared) ||
        (is_shared && block.run.plan.shared[region.index].keeps_reads))
        return;
    ByteRange range{0, region.bytes.size()};
    if (is_split) {
        const bool has_value = region.had_value(request.lowest, 1);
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
