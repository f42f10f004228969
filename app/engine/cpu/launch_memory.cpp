#include "engine/cpu/launch_memory.hpp"

#include "platform/parallel.hpp"
#include "text/text.hpp"

namespace wb::cpu {
namespace {

void swap_columns(Region& region, BufferTrace& buffer) {
    region.storage.swap(buffer.bytes);
    region.writes.swap(buffer.writes);
    region.contested.swap(buffer.contested);
    region.last_write.thread.swap(buffer.writer);
    region.last_write.time.swap(buffer.time);
}

// Null for a region that is not a variable.
const GlobalVariable* variable_in(const Program& program, const Region& region) {
    const size_t index = size_t{region.index} - address::kFirstVariable;
    return index < program.globals.size() ? &program.globals[index] : nullptr;
}

void lend(Region& region, InPlace* in_place) {
    constexpr uint32_t kWidestAccess = 16;
    if (in_place == nullptr) return;
    const auto lent = std::ranges::find(in_place->memory, region.address, &LentMemory::address);
    if (lent == in_place->memory.end()) return;
    region.lent = &*lent;
    region.bytes = lent->bytes;
    region.defined = lent->defined;
    region.filled = lent->defined == nullptr;
    region.cell = kWidestAccess;
}

ByteSet marked_bytes(const Bytes& marks) {
    ByteSet bytes;
    for (auto at = marks.begin(); at != marks.end();) {
        const auto first = std::find_if(at, marks.end(), [](std::byte mark) { return mark != std::byte{0}; });
        at = std::find(first, marks.end(), std::byte{0});
        bytes.append({static_cast<uint64_t>(first - marks.begin()), static_cast<uint64_t>(at - marks.begin())});
    }
    return bytes;
}

// The full records take about 30 bytes for each granule, so a launch has only so many.
void choose_check(Attempt& run, Region& region, uint64_t& recorded_granules) {
    const RegionPlan& plan = run.plan.regions[region.index];
    const bool checks = run.launch.checks && run.launch.records;
    const uint64_t granules = region.bytes.size() / (plan.granule != 0 ? plan.granule : region.cell);
    region.screened = checks && !plan.in_full;
    region.recorded = checks && plan.in_full && recorded_granules + granules <= limits::kCells;
    recorded_granules += region.recorded ? granules : 0;
    run.trace.too_large_to_check |= checks && plan.in_full && !region.recorded;
}

// Turns records of granules into records of cells, in place.
void fold_granules(const Trace& trace, BufferTrace& buffer) {
    const size_t cells = buffer.spec.cells();
    const size_t per_cell = cells == 0 ? 1 : buffer.writes.size() / cells;
    if (per_cell <= 1) return;
    const auto moment = [&](ThreadNumber writer, uint32_t time) {
        return std::pair(trace.blocks[trace.shape.block_of(writer)].position, time);
    };
    for (size_t cell = 0; cell < cells; ++cell) {
        uint32_t writes = 0, time = 0;
        ThreadNumber writer = kNoThread;
        uint8_t contested = 0;
        for (size_t g = cell * per_cell; g < (cell + 1) * per_cell; ++g) {
            if (buffer.writer[g] == kNoThread) continue;
            writes += buffer.writes[g];
            contested |= buffer.contested[g];
            if (writer != kNoThread && moment(buffer.writer[g], buffer.time[g]) < moment(writer, time)) continue;
            writer = buffer.writer[g];
            time = buffer.time[g];
        }
        buffer.writes[cell] = writes;
        buffer.writer[cell] = writer;
        buffer.time[cell] = time;
        buffer.contested[cell] = contested;
    }
    buffer.writes.resize(cells);
    buffer.writer.resize(cells);
    buffer.time.resize(cells);
    buffer.contested.resize(cells);
}

}  // namespace

Bytes pack_parameters(const Program& program, const Launch& launch) {
    if (launch.arguments.size() < program.parameters.size()) throw InputError(tr("The launch has too few arguments."));
    Bytes packed;
    uint64_t buffers = 0;
    for (size_t i = 0; i < program.parameters.size(); ++i) {
        const Extent& parameter = program.parameters[i];
        Bytes value(sizeof(uint64_t));
        if (const auto* bytes = std::get_if<Bytes>(&launch.arguments[i]))
            value = *bytes;
        else
            write_as(value.data(), address::of_buffer(buffers++));
        if (value.size() != parameter.bytes) throw InputError(tr("Argument {} has the wrong size.", i + 1));
        packed.resize(parameter.offset);
        packed.insert(packed.end(), value.begin(), value.end());
    }
    return packed;
}

void open_regions(const Program& program, const Launch& launch, Trace& trace, std::vector<Region>& regions,
                  InPlace* in_place) {
    const std::vector<BufferSpec> specs = launch.buffers();
    trace.buffers.resize(specs.size());
    trace.symbols.clear();
    regions.resize(region_of_buffer(program, std::max<size_t>(specs.size(), limits::kBuffers)));
    for (uint32_t index = 0; index < regions.size(); ++index) {
        Region& region = regions[index];
        region.index = index;
        region.name.clear();
        region.space = Space::Constant;
        region.buffer = -1;
        region.filled = true;
        region.cell = 4;
        region.resize(0);
        region.address = 0;
        region.lent = nullptr;
        region.screened = region.logs_writes = false;
        region.defined = nullptr;
        region.recorded = launch.records;
        if (const GlobalVariable* variable = variable_in(program, region)) {
            region.name = ptx::source_name(variable->declared->name);
            region.address = variable->declared->address;
            if (variable->declared->space == ptx::StateSpace::Global) region.space = Space::Global;
            lend(region, in_place);
        }
    }
    for (size_t buffer = 0; buffer < specs.size(); ++buffer) {
        Region& region = regions[region_of_buffer(program, buffer)];
        const BufferSpec& spec = trace.buffers[buffer].spec = specs[buffer];
        region.name = spec.name;
        region.space = Space::Global;
        region.address = spec.address;
        lend(region, in_place);
        region.buffer = launch.records || region.lent != nullptr ? static_cast<int>(buffer) : -1;
        if (region.lent != nullptr) continue;
        swap_columns(region, trace.buffers[buffer]);
        region.logs_writes = launch.records;
        region.filled = spec.fill != Fill::None && !spec.defined;
        if (spec.defined) region.defined = &(region.own_defined = marked_bytes(*spec.defined));
        region.cell = size_of(spec.type);
        region.resize(spec.bytes());
    }
}

void reset_regions(Attempt& run) {
    Region& parameters = run.regions[address::kParameterRegion];
    parameters.bytes = parameters.storage = run.parameters;
    for (size_t buffer = 0; buffer < run.trace.buffers.size(); ++buffer) {
        const BufferSpec& spec = run.trace.buffers[buffer].spec;
        if (const Region& region = run.regions[region_of_buffer(run.program, buffer)]; region.lent == nullptr)
            platform::in_stretches(spec.cells(), [&](size_t first, size_t last) { fill_cells(spec, region.bytes, first, last); });
    }
    uint64_t recorded_granules = 0;
    run.trace.too_large_to_check = false;
    for (Region& region : run.regions) {
        if (region.lent != nullptr) {
            choose_check(run, region, recorded_granules);
        } else if (const GlobalVariable* variable = variable_in(run.program, region)) {
            const auto given = run.launch.symbols.find(variable->declared->name);
            const bool is_heap = region.index == run.program.heap_region;
            region.storage = given != run.launch.symbols.end() ? given->second : variable->initial;
            region.resize(is_heap ? region.storage.size() : variable->declared->bytes);
            if (is_heap) region.defined = &(region.own_defined = ByteSet({0, region.bytes.size()}));
        }
        if (region.address != 0) run.placed.push_back(&region);
        region.size_records(run.plan.regions[region.index]);
        if (region.space == Space::Constant || !region.recorded) continue;
        platform::in_stretches(region.granules(),
                               [&](size_t first, size_t last) { region.clear_records(first, last); });
    }
    std::ranges::sort(run.placed, {}, &Region::address);
}

size_t region_of_buffer(const Program& program, size_t buffer) {
    return address::kFirstBuffer + buffer + (buffer < limits::kBuffers ? 0 : program.globals.size());
}

void close_regions(const Program& program, std::vector<Region>& regions, Trace& trace, bool keeps_symbols) {
    for (size_t i = 0; i < trace.buffers.size(); ++i) {
        Region& region = regions[region_of_buffer(program, i)];
        if (region.lent != nullptr) continue;
        swap_columns(region, trace.buffers[i]);
        fold_granules(trace, trace.buffers[i]);
    }
    for (size_t i = 0; (program.module->resident || keeps_symbols) && i < program.globals.size(); ++i)
        if (Region& region = regions[address::kFirstVariable + i]; region.lent == nullptr)
            trace.symbols[program.globals[i].declared->name].swap(region.storage);
}

void restore_heap(Worker& worker) {
    const auto& symbols = worker.run.launch.symbols;
    if (const auto saved = symbols.find(Heap::kIndexName); saved != symbols.end()) worker.heap.restore(saved->second);
    if (const auto set = symbols.find(Heap::kLimitName); set != symbols.end())
        worker.heap.limit = read_as<uint64_t>(set->second.data());
}

void save_heap(const Worker& worker) {
    const Program& program = worker.run.program;
    if (program.module->resident && program.heap_region != 0)
        worker.run.trace.symbols[Heap::kIndexName] = worker.heap.save();
}

Region* placed_near(const Attempt& run, uint64_t at) {
    constexpr uint64_t kReach = uint64_t{1} << 35;
    const auto next = std::ranges::upper_bound(run.placed, at, {}, &Region::address);
    const uint64_t ahead = next == run.placed.end() ? kReach : (*next)->address - at;
    if (next != run.placed.begin()) {
        Region* previous = *std::prev(next);
        if (at - previous->address < previous->bytes.size() + std::min(ahead, kReach)) return previous;
    }
    return ahead < kReach ? *next : nullptr;
}

}  // namespace wb::cpu
