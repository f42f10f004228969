#include "engine/gpu/guards/recording.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "trace/limits.hpp"

namespace wb::gpu {
namespace {

static_assert(kTableBuffers == limits::kBuffers && limits::kThreads < kHasValue);

template <class T>
std::vector<T> list_at(const Download& download, uint64_t address, size_t count) {
    std::vector<T> list(count);
    if (count != 0) download(address, std::as_writable_bytes(std::span(list)));
    return list;
}

Overrun overrun_of(const OverrunRecord& record, int64_t edge, int64_t direction) {
    if (record.count == 0) return {};
    const int64_t nearest = edge + direction * static_cast<int64_t>(~record.nearest);
    const int64_t farthest = edge + direction * static_cast<int64_t>(record.farthest);
    return {record.count, std::min(nearest, farthest), std::max(nearest, farthest)};
}

ThreadNumber thread_of(const LastWrite& write) { return (write.thread & ~kHasValue) - 1; }

bool holds(const BufferTrace& buffer, size_t cell, uint32_t value) {
    const size_t size = size_of(buffer.spec.type);
    return std::memcmp(&buffer.bytes[cell * size], &value, std::min(size, sizeof value)) == 0;
}

// The records of a buffer in which some cell was written twice. Most buffers have none, and so are read in less memory.
struct Rewrites {
    std::vector<uint32_t> first;
    std::vector<LastWrite> last;
};

Rewrites read_cells(const Download& download, const BufferEntry& entry, BufferTrace& buffer) {
    const size_t cells = buffer.spec.cells();
    buffer.writer = list_at<ThreadNumber>(download, entry.first_writer, cells);
    buffer.writes = list_at<uint32_t>(download, entry.later_writes, cells);
    buffer.contested = list_at<uint8_t>(download, entry.contested, cells);
    buffer.time.clear();
    Rewrites rewrites;
    if (std::ranges::any_of(buffer.writes, std::identity()))
        rewrites = {buffer.writer, list_at<LastWrite>(download, entry.last_write, cells)};
    for (size_t cell = 0; cell < cells; ++cell) {
        const uint32_t first = buffer.writer[cell];
        buffer.writer[cell] = buffer.writes[cell] != 0 ? thread_of(rewrites.last[cell]) : first - 1;
        buffer.writes[cell] += first != 0 ? 1 : 0;
    }
    return rewrites;
}

// Racing stores need not land in the order of their records. The value that stayed names the real winner: a thread that
// is known to have stored it, or else the cell's first writer, whose value is not kept.
void settle_races(std::span<const LoggedWrite> log, bool whole_log, std::span<const Rewrites> rewrites, Trace& trace) {
    std::map<std::pair<uint32_t, int64_t>, size_t> first_writes;  // of cells whose last record is not the winner's
    std::set<std::pair<uint32_t, int64_t>> settled;
    trace.overwritten.clear();
    for (const LoggedWrite& logged : log) {
        Write& write = trace.overwritten.emplace_back(Write{logged.buffer, thread_of(logged.write), logged.cell});
        BufferTrace& buffer = trace.buffers[logged.buffer];
        const auto cell = static_cast<size_t>(logged.cell);
        const LastWrite last = rewrites[logged.buffer].last[cell];
        if ((last.thread & kHasValue) == 0 || holds(buffer, cell, last.value)) continue;
        if (logged.write.thread == rewrites[logged.buffer].first[cell]) {
            first_writes[{write.buffer, write.cell}] = trace.overwritten.size() - 1;
        } else if ((logged.write.thread & kHasValue) != 0 && holds(buffer, cell, logged.write.value)) {
            std::swap(buffer.writer[cell], write.thread);
            settled.emplace(write.buffer, write.cell);
        }
    }
    if (!whole_log) return;  // the winner may be one that the log had no room for
    for (const auto& [place, i] : first_writes)
        if (!settled.contains(place))
            std::swap(trace.buffers[place.first].writer[static_cast<size_t>(place.second)],
                      trace.overwritten[i].thread);
}

void read_blocks(const Download& download, const Table& table, Trace& trace) {
    const auto records = list_at<BlockRecord>(download, table.blocks, trace.shape.blocks());
    trace.blocks.resize(records.size());
    std::vector<std::pair<uint64_t, uint32_t>> starts(records.size());
    for (uint32_t block = 0; block < records.size(); ++block) {
        trace.blocks[block] = {.multiprocessor = records[block].multiprocessor};
        starts[block] = {records[block].started, block};
    }
    std::ranges::sort(starts);
    for (uint32_t position = 0; position < starts.size(); ++position)
        trace.blocks[starts[position].second].position = position;
}

void read_warps(const Download& download, const Table& table, Trace& trace) {
    const Shape& shape = trace.shape;
    const auto wrote = list_at<uint8_t>(download, table.wrote, shape.threads());
    const auto strayed = list_at<uint8_t>(download, table.strayed, shape.threads());
    trace.warps.assign(size_t{shape.blocks()} * shape.block_warps(), {});
    ThreadNumber thread = 0;
    for (size_t block = 0; block < shape.blocks(); ++block)
        for (uint32_t local = 0; local < shape.block_threads(); ++local, ++thread) {
            WarpTrace& warp = trace.warps[block * shape.block_warps() + local / kWarpSize];
            warp.wrote |= uint32_t{wrote[thread]} << local % kWarpSize;
            warp.strayed |= uint32_t{strayed[thread]} << local % kWarpSize;
        }
}

}  // namespace

Recording::Recording(const Launch& launch, std::span<const GuardedSite> sites)
    : shape_(launch.shape), buffers_(launch.buffers()), sites_(sites) {
    const auto reserve = [&](size_t size) { return std::exchange(bytes_, bytes_ + (size + 255) / 256 * 256); };
    uint64_t cells = 0;
    for (size_t i = 0; i < buffers_.size(); ++i) {
        const BufferSpec& spec = buffers_[i];
        cells += spec.cells();
        offsets_.buffers[i] = {.bytes = spec.bytes(),
                               .first_writer = reserve(spec.cells() * sizeof(uint32_t)),
                               .last_write = reserve(spec.cells() * sizeof(LastWrite)),
                               .later_writes = reserve(spec.cells() * sizeof(uint32_t)),
                               .contested = reserve(spec.cells()),
                               .cell_shift = static_cast<uint64_t>(std::countr_zero(size_of(spec.type)))};
    }
    constexpr uint64_t kLoggedForEach = 16;
    offsets_.log_size =
        static_cast<uint32_t>(std::min<uint64_t>(limits::kLoggedWrites, kLoggedForEach * (cells + shape_.threads())));
    offsets_.buffer_count = static_cast<uint32_t>(buffers_.size());
    offsets_.header = reserve(sizeof(Header));
    offsets_.blocks = reserve(shape_.blocks() * sizeof(BlockRecord));
    offsets_.wrote = reserve(shape_.threads());
    offsets_.strayed = reserve(shape_.threads());
    offsets_.overwritten = reserve(offsets_.log_size * sizeof(LoggedWrite));
    offsets_.strays = reserve(offsets_.log_size * sizeof(LoggedWrite));
    offsets_.sites = reserve(sites.size() * sizeof(SiteRecord));
}

Table Recording::table(const Placement& placement) const {
    Table t = offsets_;
    for (uint64_t* address : {&t.header, &t.blocks, &t.wrote, &t.strayed, &t.overwritten, &t.strays, &t.sites})
        *address += placement.records;
    for (uint64_t i = 0; i < buffers_.size(); ++i) {
        BufferEntry& buffer = t.buffers[i];
        buffer.start = placement.first_buffer + (i << placement.spacing_shift);
        for (uint64_t* address : {&buffer.first_writer, &buffer.last_write, &buffer.later_writes, &buffer.contested})
            *address += placement.records;
    }
    t.spacing_shift = placement.spacing_shift;
    t.shared_end = placement.shared_end;
    t.nanoseconds = placement.nanoseconds;
    return t;
}

void Recording::read(const Download& download, const Placement& placement, Trace& trace) const {
    const Table placed = table(placement);
    const Header header = list_at<Header>(download, placed.header, 1).front();
    const auto log_at = [&](uint64_t address, uint64_t count) {
        return list_at<LoggedWrite>(download, address, std::min<uint64_t>(count, placed.log_size));
    };
    trace.shape = shape_;
    read_blocks(download, placed, trace);
    read_warps(download, placed, trace);
    std::vector<Rewrites> rewrites;
    for (size_t i = 0; i < buffers_.size(); ++i) {
        BufferTrace& buffer = trace.buffers[i];
        buffer.spec = buffers_[i];
        buffer.before = overrun_of(header.overruns[i][0], 0, -1);
        buffer.after = overrun_of(header.overruns[i][1], static_cast<int64_t>(buffer.spec.cells()), 1);
        rewrites.push_back(read_cells(download, placed.buffers[i], buffer));
    }
    trace.strays.clear();
    for (const LoggedWrite& logged : log_at(placed.strays, header.strays))
        trace.strays.push_back({logged.buffer, logged.write.thread - 1, logged.cell});
    settle_races(log_at(placed.overwritten, header.overwritten), header.overwritten <= placed.log_size, rewrites,
                 trace);
    read_faults(list_at<SiteRecord>(download, placed.sites, sites_.size()), placement, trace);
}

void Recording::read_faults(std::span<const SiteRecord> records, const Placement& placement, Trace& trace) const {
    trace.faults.clear();
    for (size_t i = 0; i < sites_.size(); ++i) {
        const SiteRecord& record = records[i];
        if (record.count == 0) continue;
        const GuardedSite& site = sites_[i];
        Fault fault{.kind = site.size == 0                    ? FaultKind::EndlessLoop
                            : record.address % site.size != 0 ? FaultKind::Misaligned
                                                              : FaultKind::OutOfBounds,
                    .actor = {record.thread, site.line, site.access},
                    .space = site.space,
                    .size = site.size,
                    .count = record.count};
        const uint64_t half = uint64_t{1} << (placement.spacing_shift - 1);
        if (const uint64_t index = (record.address - placement.first_buffer + half) >> placement.spacing_shift;
            index < buffers_.size()) {
            fault.subject = buffers_[index].name;
            fault.buffer = static_cast<int>(index);
            fault.offset =
                static_cast<int64_t>(record.address - placement.first_buffer - (index << placement.spacing_shift));
            fault.extent = buffers_[index].bytes();
        }
        trace.faults.push_back(fault);
    }
}

}  // namespace wb::gpu
