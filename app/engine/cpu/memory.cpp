#include "engine/cpu/memory.hpp"

#include "engine/cpu/checks.hpp"
#include "engine/cpu/launch_memory.hpp"

namespace wb::cpu {
namespace {

// What an address points into: a region, one of a frame's two areas, or nothing.
struct Target {
    Region* region = nullptr;
    Frame* frame = nullptr;
    bool params = false;
    uint64_t start = 0;
    const Heap::Allocation* allocation = nullptr;  // the part of the region, if that is the heap
    Extent part{};                                 // of the frame's area

    uint32_t frame_bytes() const { return params ? frame->function->param_bytes : frame->function->local_bytes; }
    std::span<std::byte> bytes(size_t lane) const {
        if (allocation != nullptr) return std::span(region->bytes).subspan(allocation->offset, allocation->bytes);
        if (region != nullptr) return region->bytes;
        if (frame == nullptr) return {};
        return std::span(params ? frame->params : frame->locals)
            .subspan(lane * frame_bytes() + part.offset, part.bytes);
    }
};

[[gnu::noinline]] Target target_in_heap(Worker& worker, uint64_t at) {
    const Heap::Allocation* allocation = worker.heap.find(at);
    if (allocation == nullptr) return {};
    return {.region = &worker.run.regions[worker.run.program.heap_region],
            .start = address::of_allocation(address::allocation_number(at)),
            .allocation = allocation};
}

Target target_in_frame(Frame& frame, bool params, uint64_t at) {
    Target target{.frame = &frame, .params = params, .start = address::start_of(address::window_of(at))};
    target.part.bytes = target.frame_bytes();
    const std::vector<uint32_t>& starts = frame.function->local_starts;
    if (const uint64_t index = address::local_index(at); !params && index < starts.size()) {
        const uint32_t end = index + 1 < starts.size() ? starts[index + 1] : target.part.bytes;
        target.part = {starts[index], end - starts[index]};
        target.start += address::to_local_variable(index) + starts[index];
    }
    return target;
}

Target target_of(const Warp& warp, uint64_t at) {
    const uint64_t window = address::window_of(at);
    std::vector<Region>& regions = warp.block.run.regions;
    if (window - address::kRegions < regions.size())
        return {.region = &regions[window - address::kRegions], .start = address::start_of(window)};
    if (window == address::kShared) {
        const uint32_t index = address::shared_index(at);
        if (index >= warp.block.shared.size()) return {};
        return {.region = &warp.block.shared[index], .start = address::kSharedBase + address::of_shared(index)};
    }
    if (window < address::kRegions) {
        Region* placed = placed_near(warp.block.run, at);
        return {.region = placed, .start = placed != nullptr ? placed->address : 0};
    }
    if (at >= address::kHeapBase) return target_in_heap(warp.block.worker, at);
    const uint64_t area = window - address::kFrames;
    if (area / 2 > warp.frame->depth) return {};
    Frame* frame = warp.frame;
    while (frame->depth != area / 2) frame = frame->caller;
    return target_in_frame(*frame, area % 2 != 0, at);
}

[[gnu::noinline]] void report_miss(Warp& warp, const Op& op, unsigned lane, const Target& target, uint64_t at,
                                   uint32_t size) {
    constexpr uint64_t kStepsForAMiss = 4;
    Worker& worker = warp.block.worker;
    worker.steps += kStepsForAMiss;
    const ThreadAccess actor{warp.thread(lane), warp.line_at(op), worker.run.program.sites[op.site].access};
    const auto offset = static_cast<int64_t>(at - target.start);
    const size_t extent = target.bytes(lane).size();
    const bool inside = offset >= 0 && static_cast<uint64_t>(offset) + size <= extent;
    const FaultKind kind = inside && at % size != 0 ? FaultKind::Misaligned : FaultKind::OutOfBounds;
    Fault fault{.kind = kind, .actor = actor, .offset = offset, .size = size, .extent = extent};
    if (target.region != nullptr)
        fault = fault_in(*target.region, kind, actor, offset, size);
    else if (target.frame != nullptr)
        fault.space = Space::Local;
    else if (address::window_of(at) == address::kShared)
        fault.space = Space::Shared;
    fault.extent = extent;
    if (target.allocation != nullptr && extent == 0) fault.subject = Heap::kFreedName;
    worker.report(fault);
    if (worker.run.observer != nullptr) worker.run.observer->strayed(warp, lane, fault);

    if (kind != FaultKind::OutOfBounds || actor.access == Access::Read) return;
    warp.record.strayed |= 1U << lane;
    if (fault.buffer < 0) return;
    const auto buffer = static_cast<uint32_t>(fault.buffer);
    const int64_t cell =
        (offset < 0 ? offset : std::max(offset, static_cast<int64_t>(extent))) >> std::countr_zero(size_of(worker.run.trace.buffers[buffer].spec.type));
    worker.log->overruns[buffer][offset < 0 ? 0 : 1].add({1, cell, cell});
    worker.keep(worker.log->strays, worker.kept_strays, {buffer, actor.thread, cell});
}

[[gnu::noinline]] void check_local(Warp& warp, const Op& op, unsigned lane, const Target& target, uint64_t offset,
                                   uint32_t size) {
    Attempt& run = warp.block.run;
    const Site& site = run.program.sites[op.site];
    const auto written = std::span(target.frame->local_written)
                             .subspan(size_t{lane} * target.frame_bytes() + target.part.offset + offset, size);
    if (site.access != Access::Read) {
        std::ranges::fill(written, 1);
    } else if (site.consumed && !site.keeps_bits && run.launch.checks && std::ranges::count(written, 1) == 0) {
        warp.block.worker.report({.kind = FaultKind::UninitializedRead,
                                  .actor = {warp.thread(lane), warp.line_at(op)},
                                  .space = Space::Local,
                                  .offset = static_cast<int64_t>(offset),
                                  .size = size});
    }
}

void measure(MemoryRequest& request) {
    uint32_t off_line = 0, lowest = UINT32_MAX, highest = 0;
    const uint32_t first = request.offset[0], size = request.size;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) off_line |= request.offset[lane] ^ (first + lane * size);
    request.dense = off_line == 0 && request.lanes == kAllLanes && first <= UINT32_MAX - kWarpSize * size;
    if (request.dense) {
        request.lowest = first;
        request.highest = first + (kWarpSize - 1) * size;
        return;
    }
    for (const uint32_t offset : request.offset) {
        lowest = std::min(lowest, offset);
        highest = std::max(highest, offset);
    }
    request.lowest = lowest;
    request.highest = highest;
}

// Fills in a request of all the lanes. False if an offset is misaligned or does not fit.
template <class Word>
bool aim_all(MemoryRequest& request, const Word* base, Word shift) {
    Word any = 0;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        any |= base[lane] + shift;
        request.offset[lane] = static_cast<uint32_t>(base[lane] + shift);
    }
    request.lanes = kAllLanes;
    measure(request);
    return any <= UINT32_MAX && (any & (request.size - 1)) == 0;
}

template <class Word>
void aim_some(MemoryRequest& request, const Word* base, Word shift, uint32_t lanes) {
    const auto first = static_cast<uint32_t>(base[first_lane(lanes)] + shift);
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        const uint32_t hit = 0U - static_cast<uint32_t>((lanes & kLaneBit[lane]) != 0);
        request.offset[lane] = (static_cast<uint32_t>(base[lane] + shift) & hit) | (first & ~hit);
    }
    request.lanes = lanes;
    measure(request);
}

// Sorts the active lanes by what they point into. `bulk(request)` moves the data of lanes that reach a region, and
// `single(lane, bytes)` that of a lane that reaches its own frame.
template <Access Kind, Pointer From>
void access(Warp& warp, const Op& op, uint32_t size, auto bulk, auto single) {
    using Word = std::conditional_t<From == Pointer::Shared, uint32_t, uint64_t>;
    constexpr uint64_t kBase = From == Pointer::Shared ? address::kSharedBase : 0;
    const Word* base = warp.in<Word>(op.slot[0]);
    const auto displacement = static_cast<Word>(op.offset);
    const auto address_of = [&](unsigned lane) { return kBase + static_cast<Word>(base[lane] + displacement); };
    const Program& program = warp.block.run.program;
    warp.polled |= program.sites[op.site].polls;
    bool left_frame = false;

    for (uint32_t pending = warp.active; pending != 0;) {
        const unsigned lead = first_lane(pending);
        const Target target = target_of(warp, address_of(lead));
        const size_t extent = target.bytes(lead).size();
        const Word shift = displacement - static_cast<Word>(target.start - kBase);
        const auto last = static_cast<Word>(extent - size);
        const bool usable = extent >= size && (Kind == Access::Read || target.region == nullptr ||
                                               target.region->space != Space::Constant);
        MemoryRequest request;
        request.region = target.region;
        request.size = size;
        const Word into_region = shift + (target.allocation != nullptr ? target.allocation->offset : 0);
        // Most often the whole warp hits one region. The processor can guess that, and fetch before the test is done.
        const bool whole = pending == kAllLanes && usable && target.region != nullptr && target.allocation == nullptr &&
                           aim_all(request, base, shift) && request.highest <= last;
        const auto is_hit = [&](unsigned lane) {
            const Word offset = base[lane] + shift;
            return (int{offset <= last} & int{(offset & (size - 1)) == 0}) != 0;
        };
        const uint32_t hits = whole ? kAllLanes : usable ? pending & lanes_where(is_hit) : 0;
        left_frame |= target.frame == nullptr;
        if ((hits >> lead & 1) == 0) {
            // The lanes that hit go first, as one request.
            const uint32_t misses = hits != 0 ? 0 : pending & lanes_where([&](unsigned lane) {
                                                        return address_of(lane) >> address::kSharedBits ==
                                                               address_of(lead) >> address::kSharedBits;
                                                    });
            for_lanes(misses, [&](unsigned lane) { report_miss(warp, op, lane, target, address_of(lane), size); });
            pending &= ~misses;
            if (hits == 0) continue;
        }
        pending &= ~hits;
        if (target.region == nullptr) {
            warp.block.worker.steps += kWarpSize / 4;
            for_lanes(hits, [&](unsigned lane) {
                const Word offset = base[lane] + shift;
                if (!target.params && program.options.stepping) check_local(warp, op, lane, target, offset, size);
                single(lane, &target.bytes(lane)[offset]);
                if (Observer* observer = warp.block.run.observer)
                    observer->accessed_frame(
                        warp, op, lane,
                        {target.frame, target.params, target.part.offset + static_cast<uint32_t>(offset), size});
            });
            continue;
        }
        if (!whole) aim_some(request, base, into_region, hits);
        warp.block.worker.steps += request.dense ? 2 : kWarpSize / 2;
        check<Kind>(warp, op, request);
        if (Kind == Access::Write) warp.block.note_change(target.region->space);
        bulk(request);
        if (Observer* observer = warp.block.run.observer) observer->accessed(warp, op, request);
    }
    if (left_frame && program.has_barrier && !program.sites[op.site].merged) warp.note_progress(op);
}

// `Most` is the most elements that the operation may have. `Permutes` is quick for lanes that all lie within one row of
// 128 bytes, such as two rows of threads that share a tile's row.
template <Pointer From, class T, uint32_t Most = 4, bool Permutes = false>
void load(Warp& warp, const Op& op) {
    const uint32_t count = Most == 1 ? 1 : op.aux;
    alignas(64) std::array<Lanes<Bits<T>>, Most> values;
    for (uint32_t i = 0; i < count; ++i) values[i] = {};
    const auto single = [&](unsigned lane, const std::byte* from) {
        for (uint32_t i = 0; i < count; ++i) values[i][lane] = read_as<T>(from + i * sizeof(T));
    };
    const auto bulk = [&](const MemoryRequest& request) {
        const std::span<const std::byte> all = request.region->bytes;
        const std::byte* bytes = all.data();
        if (count == 1 && request.dense) {
            for (size_t lane = 0; lane < kWarpSize; ++lane)
                values[0][lane] = read_as<T>(bytes + request.offset[0] + lane * sizeof(T));
        } else if (request.lanes != warp.active) {
            for_lanes(request.lanes, [&](unsigned lane) { single(lane, bytes + request.offset[lane]); });
        } else {
            if constexpr (Permutes) {
                if (request.highest - request.lowest < kRowBytes && all.size() >= kRowBytes) {
                    const uint32_t start =
                        std::min(request.lowest, static_cast<uint32_t>(all.size() & ~3U) - kRowBytes);
                    return simd::permute_row(bytes + start, start, request.offset.data(), values[0].data());
                }
            }
#pragma GCC unroll 32
            for (size_t lane = 0; lane < kWarpSize; ++lane) single(lane, bytes + request.offset[lane]);
        }
    };
    access<Access::Read, From>(warp, op, count * sizeof(T), bulk, single);
    for (uint32_t i = 0; i < count; ++i) warp.out(op.slot[i + 1], values[i]);
}

template <Pointer From, class T, uint32_t Most = 4>
void store(Warp& warp, const Op& op) {
    const uint32_t count = Most == 1 ? 1 : op.aux;
    const auto single = [&](unsigned lane, std::byte* to) {
        for (uint32_t i = 0; i < count; ++i)
            write_as(to + i * sizeof(T), static_cast<T>(warp.in<T>(op.slot[i + 1])[lane]));
    };
    const auto bulk = [&](const MemoryRequest& request) {
        std::byte* bytes = request.region->bytes.data();
        if (count == 1 && request.dense && sizeof(T) >= 4)
            std::memcpy(bytes + request.offset[0], warp.in<T>(op.slot[1]), kWarpSize * sizeof(T));
        else
            for_lanes(request.lanes, [&](unsigned lane) { single(lane, bytes + request.offset[lane]); });
    };
    access<Access::Write, From>(warp, op, count * sizeof(T), bulk, single);
}

// Only single 32-bit elements are common enough to have a copy for each instruction set.
template <Pointer From>
Handler handler_for(Simd simd, bool loads, uint32_t element_bytes, uint32_t elements) {
    if (element_bytes == 4 && elements == 1) {
        if (!loads) return for_simd<store<From, uint32_t, 1>>(simd);
        if constexpr (simd::kMayBeWider) {
            if (simd == Simd::Avx512) return on_avx512<load<From, uint32_t, 1, true>>;
            if (simd == Simd::Avx2) return on_avx2<load<From, uint32_t, 1>>;
        }
        return on_sse2<load<From, uint32_t, 1>>;
    }
    switch (element_bytes) {
        case 1:
            return loads ? load<From, uint8_t> : store<From, uint8_t>;
        case 2:
            return loads ? load<From, uint16_t> : store<From, uint16_t>;
        case 4:
            return loads ? load<From, uint32_t> : store<From, uint32_t>;
        default:
            return loads ? load<From, uint64_t> : store<From, uint64_t>;
    }
}

}  // namespace

Handler access_handler(Access kind, Simd simd, Pointer pointer, uint32_t element_bytes, uint32_t elements) {
    const auto choose = pointer == Pointer::Shared ? handler_for<Pointer::Shared> : handler_for<Pointer::Generic>;
    return choose(simd, kind == Access::Read, element_bytes, elements);
}

void apply_atomic(Warp& warp, const Op& op, AtomicUpdate update) {
    Lanes<uint64_t> old{};
    bool changed = false;
    const auto single = [&](unsigned lane, std::byte* at) {
        std::memcpy(&old[lane], at, op.aux);
        const uint64_t updated =
            update(old[lane], warp.in<uint64_t>(op.slot[2])[lane], warp.in<uint64_t>(op.slot[3])[lane]);
        changed |= updated != old[lane];
        std::memcpy(at, &updated, op.aux);
    };
    const auto bulk = [&](const MemoryRequest& request) {
        in_atomic_order(warp.block.run.launch.seed, warp.thread(0), request.lanes,
                        [&](unsigned lane) { single(lane, &request.region->bytes[request.offset[lane]]); });
        if (changed) warp.block.note_change(request.region->space);
    };
    access<Access::Atomic, Pointer::Generic>(warp, op, op.aux, bulk, single);
    warp.out(op.slot[1], old);
}

std::span<std::byte> memory_from(Warp& warp, unsigned lane, uint64_t address) {
    const Target target = target_of(warp, address);
    const std::span<std::byte> bytes = target.bytes(lane);
    return bytes.subspan(std::min<uint64_t>(address - target.start, bytes.size()));
}

Pointee pointee_of(const Warp& warp, unsigned lane, uint64_t address) {
    const Target target = target_of(warp, address);
    Pointee found{.region = target.allocation == nullptr ? target.region : nullptr,
                  .offset = static_cast<int64_t>(address - target.start),
                  .bytes = target.bytes(lane)};
    if (target.frame == nullptr || target.params || found.bytes.empty()) return found;
    found.frame = target.frame;
    found.in_frame = target.part.offset;
    found.written = std::span(target.frame->local_written)
                        .subspan(size_t{lane} * target.frame_bytes() + target.part.offset, target.part.bytes);
    return found;
}

}  // namespace wb::cpu
