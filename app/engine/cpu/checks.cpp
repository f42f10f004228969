#include "engine/cpu/checks.hpp"

namespace wb::cpu {
namespace {

// One lane's access, checked against the records of each granule that it covers.
class LaneCheck {
public:
    LaneCheck(Warp& warp, const Op& op, const MemoryRequest& request, uint32_t time)
        : warp_(warp),
          op_(op),
          request_(request),
          region_(*request.region),
          block_(warp.block),
          sites_(block_.run.program.sites),
          site_(sites_[op.site]),
          time_(time) {}

    void run(unsigned lane) {
        me_ = warp_.thread(lane);
        offset_ = request_.offset[lane];
        const bool shared = region_.space == Space::Shared;
        const bool checks = block_.run.launch.checks;
        const bool hands_off = site_.strong && block_.run.program.has_fence && checks;
        const uint64_t flag = address::of_region(region_.index) + offset_;
        // A thread that throws away what it found cannot tell who came before it.
        if (hands_off && site_.polls) block_.order.acquire(me_, flag, shared);
        if (hands_off && site_.access != Access::Read) block_.order.release(me_, flag, shared);

        reported_ = !checks;
        const size_t first = offset_ >> region_.granule_shift;
        const size_t count = request_.size >> region_.granule_shift;
        if (site_.looks_at_value() && !reported_ && !region_.filled) check_written(first, count);
        const int whole_granule = (1 << (1 << region_.granule_shift)) - 1;
        for (size_t granule = first; granule < first + count; ++granule) {
            if ((~site_.unwanted >> ((granule - first) << region_.granule_shift) & whole_granule) == 0) continue;
            if (site_.access == Access::Read)
                read(granule);
            else
                write(granule, granule == first || (granule << region_.granule_shift) % region_.cell == 0);
        }
    }

private:
    // A wide read may take in padding, so it is a fault only if none of it was written, or a part that is calculated
    // with. The same goes for the reads that together copy a struct.
    void check_written(size_t first, size_t count) {
        const auto unwritten = [&](size_t from, size_t to) {
            const auto writers =
                std::span(region_.last_write.thread).subspan(from, std::min(to, region_.granules()) - from);
            return std::ranges::all_of(writers, [](ThreadNumber writer) { return writer == kNoThread; });
        };
        if (!unwritten(first, first + count)) {
            for_lanes(site_.needed, [&](unsigned byte) {
                const size_t granule = (offset_ + byte) >> region_.granule_shift;
                if (unwritten(granule, granule + 1))
                    report(FaultKind::UninitializedRead, {}, offset_ + byte, 1U << region_.granule_shift);
            });
            return;
        }
        const size_t near = site_.padding >> region_.granule_shift;
        // Another core may be writing the neighbours.
        if (near != 0 && region_.space == Space::Global && block_.run.plan.parallel) block_.run.try_again_in_order();
        const size_t from = offset_ - std::min<size_t>(offset_, site_.padding);
        if (unwritten(first - std::min(first, near), first + count + near) &&
            !region_.had_value(from, offset_ - from + request_.size + site_.padding))
            report(FaultKind::UninitializedRead, {}, offset_, request_.size);
    }

    void read(size_t granule) {
        compare(region_.last_write, granule);
        if (!region_.keeps_reads) return;
        for (const AccessColumn& column : region_.reads) compare(column, granule);
        remember(granule, me_, time_, op_.site);
    }

    void write(size_t granule, bool counts) {
        AccessColumn& last = region_.last_write;
        const ThreadNumber previous = last.thread[granule];
        const bool ordered = compare(last, granule);
        if (region_.keeps_reads) {
            for (const AccessColumn& column : region_.reads) compare(column, granule);
            // Atomics do not race with each other, but a later plain access must still see more than the last of them.
            // Unless that one looked at what it found: so the last block to count itself in may reset the counter.
            // Nor may an atomic hide the plain write before it, with which the next atomic can still race.
            if (site_.polls) forget_strong_writes(granule);
            if (site_.strong && previous != kNoThread &&
                (sites_[last.site[granule]].strong ? !ordered && !site_.polls : ordered)) {
                region_.has_atomics = true;
                remember(granule, previous, last.time[granule], last.site[granule]);
            }
        }
        last.set(granule, me_, time_, op_.site);
        if (!region_.logs_writes) return;
        region_.writes[granule] += counts ? 1 : 0;
        if (previous == kNoThread || previous == me_) return;
        region_.contested[granule] = 1;
        const auto cell = static_cast<int64_t>((granule << region_.granule_shift) / region_.cell);
        Worker& worker = block_.worker;
        if (counts)
            worker.keep(worker.log->overwritten, worker.kept_overwritten,
                        {static_cast<uint32_t>(region_.buffer), previous, cell});
    }

    void forget_strong_writes(size_t granule) {
        for (AccessColumn& column : region_.reads)
            if (column.thread[granule] != kNoThread && sites_[column.site[granule]].access != Access::Read &&
                sites_[column.site[granule]].strong)
                column.thread[granule] = kNoThread;
    }

    void remember(size_t granule, ThreadNumber thread, uint32_t time, uint16_t site) {
        const AccessColumn& first = region_.reads[0];
        // A strong access cannot stand in for a plain one, since it races with less.
        const bool stands_in =
            first.thread[granule] == kNoThread || !sites_[site].strong || sites_[first.site[granule]].strong;
        const bool supersedes =
            stands_in && block_.order.before(first.thread[granule], first.time[granule], thread_for_order(thread));
        region_.reads[supersedes ? 0 : 1].set(granule, thread, time, site);
    }
    ThreadNumber thread_for_order(ThreadNumber thread) const { return block_.order.in_block(thread) ? thread : me_; }

    // Threads that make the same volatile store at once, or without a fence, hand nothing over: one overwrites another.
    bool stores_blindly(const AccessColumn& column, size_t granule) const {
        if (!site_.only_volatile || column.site[granule] != op_.site) return false;
        const bool at_once = block_.order.in_block(column.thread[granule]) && column.time[granule] == time_;
        return at_once || !block_.order.has_fenced(me_);
    }

    // Reports a race with the access remembered in `column`. Returns whether that access is known to be before this
    // one.
    bool compare(const AccessColumn& column, size_t granule) {
        const ThreadNumber thread = column.thread[granule];
        if (block_.order.plainly_before(thread, column.time[granule], me_)) return true;
        const bool foreign = !block_.order.in_block(thread);
        const bool is_write = &column == &region_.last_write;
        if (foreign && block_.run.plan.parallel) {
            // Another core may be changing these records, so none of them can be trusted.
            if (is_write || site_.access != Access::Read) block_.run.try_again_in_order();
            return false;
        }
        const Site& earlier = sites_[column.site[granule]];
        const bool excused = earlier.strong && site_.strong && !stores_blindly(column, granule);
        const bool conflicts = (earlier.access != Access::Read || site_.access != Access::Read) && !excused;
        if (!conflicts) return false;
        // NVIDIA's cooperative groups let all the lanes of a warp store one result together.
        if (site_.in_header && region_.space == Space::Shared && column.time[granule] == time_) return true;
        if (block_.order.before(thread, column.time[granule], me_)) return true;
        if (!reported_) report(FaultKind::Race, {thread, earlier.line, earlier.access}, offset_, request_.size);
        return false;
    }

    void report(FaultKind kind, ThreadAccess other, uint32_t offset, uint32_t size) {
        constexpr uint64_t kStepsForAFault = 4;
        if (kind == FaultKind::UninitializedRead && region_.had_value(offset, size)) return;
        block_.worker.steps += kStepsForAFault;
        reported_ = kind == FaultKind::Race;
        Fault fault = fault_in(region_, kind, {me_, warp_.line_at(op_), site_.access}, offset, size);
        fault.other = other;
        const Shape& shape = block_.run.launch.shape;
        fault.within_warp = kind == FaultKind::Race && shape.warp_of(me_) == shape.warp_of(other.thread);
        block_.worker.report(fault);
    }

    Warp& warp_;
    const Op& op_;
    const MemoryRequest& request_;
    Region& region_;
    Block& block_;
    const std::vector<Site>& sites_;
    const Site& site_;
    uint32_t time_;
    ThreadNumber me_ = 0;
    uint32_t offset_ = 0;
    bool reported_ = false;
};

}  // namespace

Fault fault_in(const Region& region, FaultKind kind, ThreadAccess actor, int64_t offset, uint32_t size) {
    return {.kind = kind,
            .actor = actor,
            .space = region.space,
            .subject = region.name,
            .buffer = region.buffer,
            .offset = offset,
            .size = size,
            .extent = region.bytes.size()};
}

[[gnu::noinline]] void admit(Warp& warp, const Op& op, const MemoryRequest& request) {
    const Region& region = *request.region;
    Attempt& run = warp.block.run;
    const Site& site = run.program.sites[op.site];
    if (request.size >> region.granule_shift == 0)
        run.try_again([&](AttemptPlan& plan) {
            (region.space == Space::Shared ? plan.shared : plan.regions)[region.index].granule = request.size;
        });
    if (region.space == Space::Shared) return;
    // Blocks that use atomics or volatile accesses on global memory nearly always mean to meet.
    if (site.strong && run.plan.parallel) run.try_again_in_order();
    Footprint& footprint = warp.block.worker.footprints[region.index];
    footprint.was_read |= site.access != Access::Write;
    footprint.was_written |= site.access != Access::Read;
    if (footprint.was_read && footprint.was_written && !region.keeps_reads) keep_owners(run, region);
}

[[gnu::noinline]] void check_lane_by_lane(Warp& warp, const Op& op, const MemoryRequest& request, uint32_t lanes,
                                          uint32_t time) {
    warp.block.worker.steps += static_cast<uint64_t>(std::popcount(lanes));
    LaneCheck check(warp, op, request, time);
    for_lanes(lanes, [&](unsigned lane) { check.run(lane); });
}

[[gnu::noinline]] void record_deferred_reads(Region& region, const Ordering& order) {
    AccessColumn &first = region.reads[0], &second = region.reads[1];
    if (!order.since_barrier(region.deferred_reads.back().time)) region.deferred_reads.clear();
    for (const DeferredRead& read : region.deferred_reads)
        for_lanes(read.lanes, [&](unsigned lane) {
            const ThreadNumber me = read.lane0 + lane;
            const size_t start = read.offset[lane] >> region.granule_shift;
            for (size_t at = start; at < start + (read.size >> region.granule_shift); ++at)
                (order.plainly_before(first.thread[at], first.time[at], me) ? first : second)
                    .set(at, me, read.time, read.site);
        });
    region.deferred_reads.clear();
}

[[gnu::noinline]] uint32_t lanes_with_values(const MemoryRequest& request) {
    const Region& region = *request.region;
    if (!region.had_value(request.lowest, request.highest + request.size - request.lowest)) return 0;
    if (region.defined->covers({request.lowest, uint64_t{request.highest} + request.size})) return kAllLanes;
    return lanes_where([&](unsigned lane) { return region.had_value(request.offset[lane], 1); });
}

}  // namespace wb::cpu
