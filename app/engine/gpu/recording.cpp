#include "engine/gpu/recording.hpp"

#include <bit>
#include <utility>

#include <algorithm>
#include <map>
#include <set>
#include "trace/limits.hpp"

namespace wb::gpu {
namespace {

static_assert(kTableBuffers == limits::kBuffers && limits::kThreads < kHasValue);

template <class T>
T record_at(std::span<const std::byte> records, uint64_t list, size_t index = 0) {
    return read_as<T>(&records[list + index * sizeof(T)]);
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

void Recording::read(std::span<const std::byte> records, const Placement& placement, Trace& trace) const {
    const auto header = record_at<Header>(records, offsets_.header);
    trace.shape = shape_;
    for (size_t i = 0; i < buffers_.size(); ++i) {
        BufferTrace& buffer = trace.buffers[i];
        const BufferEntry& entry = offsets_.buffers[i];
        const size_t cells = buffers_[i].cells();
        buffer.spec = buffers_[i];
        buffer.writes.resize(cells);
        buffer.writer.resize(cells);
        buffer.contested.resize(cells);
        buffer.time.assign(cells, 0);
        for (size_t cell = 0; cell < cells; ++cell) {
            const auto first = record_at<uint32_t>(records, entry.first_writer, cell);
            const auto last = record_at<LastWrite>(records, entry.last_write, cell);
            buffer.writes[cell] = (first != 0 ? 1 : 0) + record_at<uint32_t>(records, entry.later_writes, cell);
            buffer.writer[cell] = last.thread != 0 ? thread_of(last) : first - 1;
            buffer.contested[cell] = record_at<uint8_t>(records, entry.contested, cell);
        }
        buffer.before = overrun_of(header.overruns[i][0], 0, -1);
        buffer.after = overrun_of(header.overruns[i][1], static_cast<int64_t>(cells), 1);
    }

    trace.strays.clear();
    for (size_t i = 0; i < std::min<uint64_t>(header.strays, offsets_.log_size); ++i) {
        const auto logged = record_at<LoggedWrite>(records, offsets_.strays, i);
        trace.strays.push_back({logged.buffer, logged.write.thread - 1, logged.cell});
    }
    read_overwritten(records, header.overwritten, trace);

    trace.blocks.resize(shape_.blocks());
    std::vector<std::pair<uint64_t, uint32_t>> starts(trace.blocks.size());
    for (uint32_t block = 0; block < starts.size(); ++block) {
        const auto record = record_at<BlockRecord>(records, offsets_.blocks, block);
        trace.blocks[block] = {.multiprocessor = record.multiprocessor};
        starts[block] = {record.started, block};
    }
    std::ranges::sort(starts);
    for (uint32_t position = 0; position < starts.size(); ++position)
        trace.blocks[starts[position].second].position = position;
    trace.warps.assign(size_t{shape_.blocks()} * shape_.block_warps(), {});
    ThreadNumber thread = 0;
    for (size_t block = 0; block < shape_.blocks(); ++block)
        for (uint32_t local = 0; local < shape_.block_threads(); ++local, ++thread) {
            WarpTrace& warp = trace.warps[block * shape_.block_warps() + local / kWarpSize];
            warp.wrote |= uint32_t{record_at<uint8_t>(records, offsets_.wrote, thread)} << local % kWarpSize;
            warp.strayed |= uint32_t{record_at<uint8_t>(records, offsets_.strayed, thread)} << local % kWarpSize;
        }
    read_faults(records, placement, trace);
}

// Racing stores need not land in the order of their records. The value that stayed names the real winner: a thread that
// is known to have stored it, or else the cell's first writer, whose value is not kept.
void Recording::read_overwritten(std::span<const std::byte> records, uint64_t count, Trace& trace) const {
    std::map<std::pair<uint32_t, int64_t>, size_t> first_writes;  // of cells whose last record is not the winner's
    std::set<std::pair<uint32_t, int64_t>> settled;
    trace.overwritten.clear();
    for (size_t i = 0; i < std::min<uint64_t>(count, offsets_.log_size); ++i) {
        const auto logged = record_at<LoggedWrite>(records, offsets_.overwritten, i);
        Write& write = trace.overwritten.emplace_back(Write{logged.buffer, thread_of(logged.write), logged.cell});
        BufferTrace& buffer = trace.buffers[logged.buffer];
        const BufferEntry& entry = offsets_.buffers[logged.buffer];
        const auto cell = static_cast<size_t>(logged.cell);
        const auto last = record_at<LastWrite>(records, entry.last_write, cell);
        if ((last.thread & kHasValue) == 0 || holds(buffer, cell, last.value)) continue;
        if (logged.write.thread == record_at<uint32_t>(records, entry.first_writer, cell)) {
            first_writes[{write.buffer, write.cell}] = i;
        } else if ((logged.write.thread & kHasValue) != 0 && holds(buffer, cell, logged.write.value)) {
            std::swap(buffer.writer[cell], write.thread);
            settled.emplace(write.buffer, write.cell);
        }
    }
    if (count > offsets_.log_size) return;  // the winner may be one that the log had no room for
    for (const auto& [place, i] : first_writes)
        if (!settled.contains(place))
            std::swap(trace.buffers[place.first].writer[static_cast<size_t>(place.second)],
                      trace.overwritten[i].thread);
}

void Recording::read_faults(std::span<const std::byte> records, const Placement& placement, Trace& trace) const {
    trace.faults.clear();
    for (size_t i = 0; i < sites_.size(); ++i) {
        const auto record = record_at<SiteRecord>(records, offsets_.sites, i);
        if (record.count == 0) continue;
        const GuardedSite& site = sites_[i];
        Fault fault{.kind = site.size == 0                    ? FaultKind::Runaway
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
