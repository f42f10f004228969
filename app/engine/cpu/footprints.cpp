#include "engine/cpu/footprints.hpp"

#include "engine/cpu/launch_memory.hpp"

namespace wb::cpu {
namespace {

// A spare word lets a dense request mark two without a test.
size_t words_for(const Region& region) { return region.granules() / 32 + 2; }

ByteSet bytes_marked(const Region& region, const std::vector<uint32_t>& bits) {
    ByteSet bytes;
    const auto byte_of = [&](uint64_t granule) {
        return std::min<uint64_t>(granule << region.granule_shift, region.bytes.size());
    };
    for (size_t word = 0; word < bits.size(); ++word)
        for (uint64_t rest = bits[word]; rest != 0; rest &= rest + (rest & (0 - rest))) {
            const int low = std::countr_zero(rest);
            const uint64_t first = word * 32 + static_cast<uint64_t>(low);
            bytes.append({byte_of(first), byte_of(first + static_cast<uint64_t>(std::countr_one(rest >> low)))});
        }
    return bytes;
}

Touched touched_in(const Region& region, std::span<const std::vector<Footprint>> by_worker) {
    Touched touched;
    for (const std::vector<Footprint>& footprints : by_worker) {
        const Footprint& own = footprints[region.index];
        touched.read.add(bytes_marked(region, own.read));
        touched.written.add(bytes_marked(region, own.written));
        touched.updated.add(bytes_marked(region, own.updated));
    }
    return touched;
}

}  // namespace

void clear_footprints(Worker& worker) {
    const Attempt& run = worker.run;
    worker.footprints.resize(run.regions.size());
    for (const Region& region : run.regions) {
        Footprint& footprint = worker.footprints[region.index];
        const size_t words = run.plan.parallel && region.space == Space::Global ? words_for(region) : 0;
        footprint.written.assign(words, 0);
        footprint.read.assign(region.keeps_reads ? words : 0, 0);
        footprint.updated.clear();
        footprint.was_read = footprint.was_written = footprint.marks_all = false;
    }
    if (run.notes_touched) mark_everything(worker);
}

// The heap is left out, since it grows.
void mark_everything(Worker& worker) {
    for (const Region& region : worker.run.regions) {
        if (region.index == worker.run.program.heap_region) continue;
        Footprint& footprint = worker.footprints[region.index];
        footprint.marks_all = true;
        for (auto* bits : {&footprint.read, &footprint.written, &footprint.updated}) bits->resize(words_for(region));
    }
}

uint64_t count_marks(const Worker& worker) {
    uint64_t count = 0;
    for (const Footprint& footprint : worker.footprints)
        for (const auto* bits : {&footprint.read, &footprint.written, &footprint.updated})
            for (const uint32_t word : *bits) count += static_cast<uint64_t>(std::popcount(word));
    return count;
}

bool footprints_apart(Attempt& run, std::span<const std::vector<Footprint>> by_worker) {
    for (const Region& region : run.regions) {
        bool read = false, written = false, overlap = false;
        for (const auto& mine : by_worker) {
            const Footprint& a = mine[region.index];
            read |= a.was_read;
            written |= a.was_written;
            for (const auto& theirs : by_worker) {
                const Footprint& b = theirs[region.index];
                if (&a == &b || !a.was_written) continue;
                uint32_t both = 0;
                for (size_t i = 0; i < a.written.size(); ++i) both |= a.written[i] & b.written[i];
                for (size_t i = 0; i < b.read.size(); ++i) both |= a.written[i] & b.read[i];
                overlap |= both != 0;
            }
        }
        if (!overlap && (!read || !written || region.keeps_reads)) continue;
        run.next_plan.regions[region.index].keeps_reads |= read;
        run.next_plan.parallel = !overlap;
        return false;
    }
    return true;
}

void hand_over_footprints(const Attempt& run, std::span<const std::vector<Footprint>> by_worker) {
    Trace& trace = run.trace;
    trace.touched_symbols.clear();
    for (size_t i = 0; i < trace.buffers.size(); ++i)
        trace.buffers[i].touched =
            run.notes_touched ? touched_in(run.regions[region_of_buffer(run.program, i)], by_worker) : Touched{};
    for (size_t i = 0; run.notes_touched && run.program.module->resident && i < run.program.globals.size(); ++i)
        trace.touched_symbols[run.program.globals[i].declared->name] =
            touched_in(run.regions[address::kFirstVariable + i], by_worker);
}

}  // namespace wb::cpu
