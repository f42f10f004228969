#include "runtime/reachable_memory.hpp"

#include "engine/cpu/heap.hpp"
#include "text/text.hpp"

namespace wb::runtime {
namespace {

Scalar scalar_of(const TexelFormat& format) {
    const bool is_signed = format.kind == TexelFormat::Kind::Signed;
    if (format.channel_bytes == 1) return is_signed ? Scalar::Char : Scalar::UChar;
    if (format.channel_bytes == 2) return is_signed ? Scalar::Short : Scalar::UShort;
    return format.kind == TexelFormat::Kind::Float ? Scalar::Float : is_signed ? Scalar::Int : Scalar::UInt;
}

}  // namespace

ReachableMemory::ReachableMemory(Device& gpu, Kernel& kernel, Launch& launch, journal::LaunchRecord& launched,
                                 void** arguments)
    : in_place{.plan = kernel.memory_plan}, gpu_(gpu), launch_(launch), launched_(launched) {
    const cpu::Program& program = kernel.program();
    const std::vector<signature::Parameter>& parameters = kernel.signature().parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
        const auto* first = static_cast<const std::byte*>(arguments[i]);
        launch.arguments.emplace_back(Bytes(first, first + parameters[i].bytes));
    }
    for (const cpu::GlobalVariable& global : program.globals)
        if (const auto home = kernel.unit.variables.find(global.declared->name);
            home != kernel.unit.variables.end() && seen_.insert(home->second).second) {
            variables_.push_back(home->second);
            in_place.memory.push_back(home->second->lend());
        }
    for (size_t i = 0; i < parameters.size(); ++i)
        gpu.memory.follow(Bytes(std::get<Bytes>(launch.arguments[i])),
                          [&](Allocation& to) { add(to, &parameters[i]); });
    // A handle can come from anywhere, so the kernel gets every texture. Those among its arguments are named first.
    for (size_t i = 0; program.reads_textures && i < parameters.size(); ++i)
        if (parameters[i].bytes == sizeof(cudaTextureObject_t))
            add_texture(read_as<uint64_t>(static_cast<const std::byte*>(arguments[i])), parameters[i].name);
    if (program.reads_textures)
        for (const auto& [handle, object] : gpu.textures) add_texture(handle, "texture");
    if (program.heap_region != 0) {
        launch.symbols = gpu.heap;
        write_as(launch.symbols.insert_or_assign(cpu::Heap::kLimitName, Bytes(sizeof(uint64_t))).first->second.data(),
                 uint64_t{gpu.limits.at(cudaLimitMallocHeapSize)});
    }
    // The -G build may follow a pointer that the optimiser has dropped, so a kernel's first launch always searches.
    if (kernel.loads_pointers || kernel.runs == 0) kernel.loads_pointers |= follow_stored_pointers();
}

bool ReachableMemory::follow_stored_pointers() {
    const size_t known = buffers_.size();
    const auto nested = [&](Allocation& to) { add(to, nullptr); };
    for (Allocation* variable : variables_)
        if (variable->changed) gpu_.memory.follow(*variable, nested);
    for (const auto& [name, bytes] : launch_.symbols) gpu_.memory.follow(bytes, nested);
    for (size_t i = 0; i < buffers_.size(); ++i) gpu_.memory.follow(*buffers_[i], nested);  // NOLINT: it grows
    return buffers_.size() != known;
}

void ReachableMemory::add(Allocation& allocation, const signature::Parameter* parameter) {
    if (!seen_.insert(&allocation).second) return;
    if (allocation.bytes > UINT32_MAX) throw Unsupported(tr("Warpbook cannot give a kernel a buffer of 4 GB or more."));
    const bool typed = parameter != nullptr && parameter->form == signature::Parameter::Form::Pointer;
    BufferSpec spec{.type = typed ? parameter->scalar : Scalar::Int, .address = allocation.address};
    const uint32_t element = typed ? size_of(spec.type) * parameter->cells_each : 0;
    if ((allocation.bytes | allocation.address) % size_of(spec.type) != 0) spec.type = Scalar::UChar;
    spec.name = parameter != nullptr && (typed || parameter->form == signature::Parameter::Form::Struct)
                    ? parameter->name
                : !allocation.variable.empty() ? allocation.variable
                                               : "memory";
    if (!names_.insert(spec.name).second) spec.name += fmt::format("_{}", buffers_.size() + 1);
    const uint64_t row = allocation.pitch != 0 ? allocation.pitch : allocation.bytes;
    spec.extent = {static_cast<uint32_t>(row / size_of(spec.type)), static_cast<uint32_t>(allocation.bytes / row)};
    launched_.buffers.push_back({allocation.id, spec.name, spec.type, element, typed && parameter->points_to_struct});
    launch_.arguments.emplace_back(std::move(spec));
    buffers_.push_back(&allocation);
    in_place.memory.push_back(allocation.lend());
}

void ReachableMemory::add_texture(uint64_t handle, const std::string& name) {
    const auto found = gpu_.textures.find(handle);
    if (found == gpu_.textures.end()) return;
    const Texture& texture = launch_.textures[handle] = found->second.texture;
    Allocation* texels = gpu_.memory.at(texture.address);
    if (texels == nullptr) return;
    textured_.insert(texels);
    signature::Parameter as_pointer;
    as_pointer.name = name;
    as_pointer.form = signature::Parameter::Form::Pointer;
    as_pointer.scalar = scalar_of(texture.format);
    as_pointer.cells_each = texture.format.channels;
    add(*texels, &as_pointer);
}

void ReachableMemory::for_each(const std::function<void(Allocation&, cpu::LentMemory&)>& visit) {
    for (size_t i = 0; i < buffers_.size(); ++i) visit(*buffers_[i], in_place.memory[variables_.size() + i]);
    for (size_t i = 0; i < variables_.size(); ++i) visit(*variables_[i], in_place.memory[i]);
}

MemoryBefore::MemoryBefore(const Device& gpu, const cpu::InPlace& first, cpu::MemoryPlan& plan)
    : first_(first), second_{.plan = plan} {
    constexpr uint64_t kLongestText = 16 << 10;  // printf and assert read theirs unseen
    for (const cpu::LentMemory& lent : first.memory) {
        std::byte* const copy = copies_.emplace_back(platform::zeroed_bytes(lent.bytes.size(), false)).get();
        const auto fetch = [&gpu, &lent, copy](ByteRange range) {
            gpu.engine.copy_as_before(lent.address, range, copy);
        };
        if (lent.bytes.size() <= kLongestText) fetch({0, lent.bytes.size()});
        second_.memory.push_back({lent.address, {copy, lent.bytes.size()}, lent.defined, fetch});
    }
}

cpu::RunOptions MemoryBefore::lend(cpu::RunOptions options) {
    options.in_place = &second_;
    options.cores = 1;
    return options;
}

bool MemoryBefore::differs_from_first_run() const {
    for (size_t i = 0; i < first_.memory.size(); ++i) {
        const cpu::LentMemory &first = first_.memory[i], &second = second_.memory[i];
        ByteSet changed = second.touched.changed();
        const ByteSet only_first = first.touched.changed().without(changed);
        std::ranges::for_each(only_first.ranges(), second.fetch);
        changed.add(only_first);
        for (const ByteRange& range : changed.ranges())
            if (std::memcmp(&first.bytes[range.begin], &second.bytes[range.begin], range.size()) != 0) return true;
    }
    return false;
}

}  // namespace wb::runtime
