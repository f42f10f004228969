// What happens at every access to global or shared memory: it is recorded, counted, and checked against earlier ones.
// The usual cases are inline, so that they are compiled for each instruction set; anything doubtful goes lane by lane.
#pragma once

#include "engine/cpu/shortcuts.hpp"
#include "engine/cpu/traffic.hpp"

namespace wb::cpu {

Fault fault_in(const Region& region, FaultKind kind, ThreadAccess actor, int64_t offset, uint32_t size);

// Makes sure that the plan allows for this request, or else starts the launch again.
void admit(Warp& warp, const Op& op, const MemoryRequest& request);
void check_lane_by_lane(Warp& warp, const Op& op, const MemoryRequest& request, uint32_t lanes, uint32_t time);
uint32_t lanes_with_values(const MemoryRequest& request);  // from before the launch
void record_deferred_reads(Region& region, const Ordering& order);

// Records a plain access of one granule for the lanes where nothing can be wrong, and returns the other lanes.
// `at(lane)` is the granule; for a dense request the compiler sees that they are consecutive.
template <Access Kind>
uint32_t check_plainly(Warp& warp, const Op& op, const MemoryRequest& request, uint32_t time, auto at) {
    Region& region = *request.region;
    const Ordering& order = warp.block.order;
    const ThreadNumber lane0 = warp.thread(0);
    const auto ordered = [&](const AccessColumn& column) {
        const ThreadNumber* thread = column.thread.data();
        const uint32_t* when = column.time.data();
        return lanes_where(
            [&](unsigned lane) { return order.plainly_before(thread[at(lane)], when[at(lane)], lane0 + lane); });
    };
    const auto written_by = [&](auto test) {
        const ThreadNumber* thread = region.last_write.thread.data();
        return lanes_where([&](unsigned lane) { return test(thread[at(lane)], lane0 + lane); });
    };
    const auto record = [&](AccessColumn& column, uint32_t lanes) {
        ThreadNumber* thread = column.thread.data();
        uint32_t* when = column.time.data();
        uint16_t* site = column.site.data();
        const uint16_t here = op.site;
        if (lanes == kAllLanes) {
            for (unsigned lane = 0; lane < kWarpSize; ++lane) thread[at(lane)] = lane0 + lane;
            for (unsigned lane = 0; lane < kWarpSize; ++lane) when[at(lane)] = time;
            for (unsigned lane = 0; lane < kWarpSize; ++lane) site[at(lane)] = here;
        } else {
            for_lanes(lanes, [&](unsigned lane) { column.set(at(lane), lane0 + lane, time, here); });
        }
    };

    uint32_t plain = request.lanes;
    if constexpr (Kind == Access::Read) {
        plain &= ordered(region.last_write);
        if (!region.filled) {
            const uint32_t written = written_by([](ThreadNumber writer, ThreadNumber) { return writer != kNoThread; });
            if ((plain & ~written) != 0) plain &= written | lanes_with_values(request);
        }
        if (region.has_atomics) plain &= ordered(region.reads[0]) & ordered(region.reads[1]);
        if (region.keeps_reads) {
            // Lanes that share a granule must end up in different columns, so all but the first go to the second.
            const uint32_t leading = plain & ordered(region.reads[0]);
            record(region.reads[0], leading);
            const ThreadNumber* holder = region.reads[0].thread.data();
            const uint32_t held =
                request.dense ? leading : lanes_where([&](unsigned lane) { return holder[at(lane)] == lane0 + lane; });
            record(region.reads[1], plain & ~held);
        }
    } else {
        // A buffer logs each change of writer, so only first writes and a thread's own are plain there.
        if (!region.logs_writes)
            plain &= ordered(region.last_write);
        else
            plain &= written_by([](ThreadNumber writer, ThreadNumber me) {
                return (int{writer == kNoThread} | int{writer == me}) != 0;
            });
        if (region.keeps_reads) plain &= ordered(region.reads[0]) & ordered(region.reads[1]);
        record(region.last_write, plain);
        if (region.logs_writes) {
            uint32_t* writes = region.writes.data();
            if (plain == kAllLanes) {
                for (unsigned lane = 0; lane < kWarpSize; ++lane) ++writes[at(lane)];
            } else {
                for_lanes(plain, [&](unsigned lane) { ++writes[at(lane)]; });
            }
        }
    }
    return request.lanes & ~plain;
}

// Puts off the recording of a read of shared memory that nothing has written since the last barrier, if it can.
inline bool defer_read(Warp& warp, const Op& op, const MemoryRequest& request, uint32_t time) {
    constexpr size_t kMaxWaiting = 1024;
    Region& region = *request.region;
    const Ordering& order = warp.block.order;
    if (order.since_barrier(region.written_at)) return false;
    const uint32_t shift = region.granule_shift, end = (request.highest + request.size) >> shift;
    const ThreadNumber* writer = region.last_write.thread.data();
    while (region.written_upto < end && writer[region.written_upto] != kNoThread) ++region.written_upto;
    const auto unwritten = [&](unsigned lane) { return writer[request.offset[lane] >> shift] == kNoThread; };
    if (region.written_upto < end && (request.size != 1U << shift || lanes_where(unwritten) != 0)) return false;
    std::vector<DeferredRead>& waiting = region.deferred_reads;
    if (waiting.size() == kMaxWaiting || (!waiting.empty() && !order.since_barrier(waiting.back().time)))
        record_deferred_reads(region, order);
    waiting.emplace_back(warp.thread(0), request.lanes, request.size, time, op.site, request.offset);
    return true;
}

template <Access Kind>
void check(Warp& warp, const Op& op, const MemoryRequest& request) {
    Region& region = *request.region;
    Block& block = warp.block;
    if (region.space == Space::Constant && region.lent == nullptr) {
        if (Footprint& own = block.worker.footprints[region.index]; own.marks_all) own.mark(Kind, request);
        return;
    }
    const Site& site = block.run.program.sites[op.site];
    const uint32_t shift = region.granule_shift;
    const uint32_t time = block.order.tick();
    Footprint* footprint = region.space != Space::Shared ? &block.worker.footprints[region.index] : nullptr;
    const bool known = footprint == nullptr || (Kind == Access::Read ? footprint->was_read : footprint->was_written);
    if (!known || site.strong || request.size >> shift == 0) admit(warp, op, request);
    if (region.lent != nullptr && !region.recorded) return screen_request(warp, op, request);
    if (footprint != nullptr &&
        (footprint->marks_all || (block.run.plan.parallel && (Kind != Access::Read || region.keeps_reads))))
        footprint->mark(Kind, request);
    if (block.run.backup == nullptr) {
        if (Kind != Access::Atomic) count_traffic(warp, op, request);
    } else if (Kind == Access::Read && footprint == nullptr) {
        open_shortcut(warp, op, request);
    }
    if (Kind != Access::Read && region.logs_writes) warp.record.wrote |= request.lanes;
    if (!block.run.launch.checks && (Kind == Access::Read || !region.logs_writes)) return;
    if (!region.recorded || (Kind == Access::Read && region.filled && !region.keeps_reads)) return;
    if (site.is_unwanted(request.size)) return;

    if (region.space == Space::Shared && Kind == Access::Read) {
        const bool is_cheap = request.dense && request.size == 1U << shift;
        if (!is_cheap && !site.strong && site.unwanted == 0 && defer_read(warp, op, request, time)) return;
    } else if (region.space == Space::Shared) {
        if (block.order.since_barrier(region.unrecorded_at))
            block.run.try_again([&](AttemptPlan& plan) { plan.shared[region.index].keeps_reads = true; });
        if (!region.deferred_reads.empty()) record_deferred_reads(region, block.order);
        region.written_at = time;
    }

    uint32_t doubtful = request.lanes;
    if (Kind != Access::Atomic && !site.strong && request.size == 1U << shift) {
        const size_t first = request.offset[0] >> shift;
        if (request.dense)
            doubtful = check_plainly<Kind>(warp, op, request, time, [first](size_t lane) { return first + lane; });
        else if (Kind == Access::Read || in_order(request, std::greater()))
            doubtful = check_plainly<Kind>(warp, op, request, time,
                                           [&](size_t lane) { return request.offset[lane] >> shift; });
    }
    if (doubtful != 0) check_lane_by_lane(warp, op, request, doubtful, time);
}

}  // namespace wb::cpu
