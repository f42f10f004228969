#include "engine/cpu/decode/linker.hpp"

#include "engine/cpu/address.hpp"
#include "engine/cpu/decode/decoder.hpp"
#include "engine/cpu/heap.hpp"
#include "text/text.hpp"

namespace wb::cpu {
namespace {

uint32_t count_prologue(const Program& program) {
    static const std::set<std::string_view> opcodes = {"add", "sub", "mul", "mad", "shl",  "shr", "and",
                                                       "or",  "div", "rem", "cvt", "cvta", "setp"};
    const auto reads_clock = [](const ptx::Operand& operand) {
        return operand.name.starts_with("%clock") || operand.name == "%globaltimer";
    };
    uint32_t count = 0;
    for (const ptx::Instruction* in = nullptr; program.code[count].run != nullptr; ++count)
        if (in = program.origins[count].part_of;
            in != nullptr && (!opcodes.contains(in->opcode) || std::ranges::any_of(in->operands, reads_clock)))
            break;
    return count;
}

}  // namespace

Simd best_simd() { return !simd::has_avx2() ? Simd::Sse2 : simd::has_avx512() ? Simd::Avx512 : Simd::Avx2; }

Program decode(std::shared_ptr<const ptx::Module> module, const std::string& kernel, DecodeOptions options) {
    Program program{.module = std::move(module), .options = options};
    program.kernel = program.module->find(kernel);
    if (program.kernel == nullptr || !program.kernel->is_kernel)
        throw InputError(tr("There is no kernel called {}.", kernel));
    Linker(program).decode_all();
    return program;
}

Extent allocate(uint32_t& used, const ptx::Variable& variable, uint32_t line) {
    constexpr uint64_t kMaxBytes = 512 << 10;  // CUDA's own limit on a thread's local memory
    const uint64_t offset = (uint64_t{used} + variable.align - 1) / variable.align * variable.align;
    if (offset + variable.bytes > kMaxBytes)
        throw Unsupported(tr("Warpbook allows {} bytes of local or shared memory.", format_count(kMaxBytes)), line);
    used = static_cast<uint32_t>(offset + variable.bytes);
    return {static_cast<uint32_t>(offset), static_cast<uint32_t>(variable.bytes)};
}

Linker::Linker(Program& linked) : program(linked), functions_{{linked.kernel, linked.kernel->line}} {}

void Linker::decode_all() {
    uint32_t parameter_bytes = 0;
    for (const ptx::Variable& parameter : program.kernel->parameters)
        program.parameters.push_back(allocate(parameter_bytes, parameter, program.kernel->line));
    for (const std::string& function : program.module->pointed_to) address_of(function, 0);
    if (program.module->resident && program.module->find("malloc") != nullptr) provide_heap();
    // Decoding one function may add more.
    try {
        while (program.functions.size() < functions_.size())
            program.functions.push_back(Decoder(*this, functions_[program.functions.size()]).run());
    } catch (const Unsupported& limit) {
        throw Unsupported(limit.what(), line_or_caller(limit.line));
    }
    if (reads_grid_workspace && device_release_line && !program.module->resident)
        throw Unsupported(tr("Warpbook cannot synchronise cooperative groups wider than a block."),
                          *device_release_line);

    if (program.options.shortcuts) program.prologue = count_prologue(program);
    for (SharedVariable& variable : program.shared)
        if (variable.dynamic) variable.offset = (program.static_shared_bytes + 15) / 16 * 16;
    // Without a fence a volatile store hands nothing over, and races like any other.
    for (Site& site : program.sites)
        if (site.access == Access::Write && !program.has_fence) site.strong = false;
}

uint32_t Linker::line_or_caller(uint32_t line) const {
    return line != 0 ? line : functions_[program.functions.size()].line;
}

uint32_t Linker::line_for_site(uint32_t line) const {
    return functions_[program.functions.size()].for_one_line ? line_or_caller(line) : line;
}

uint64_t Linker::address_of(const Callee& callee) {
    const auto same = std::ranges::find_if(functions_, [&](const Callee& known) {
        return known.source == callee.source && known.for_one_line == callee.for_one_line &&
               (!known.for_one_line || (known.line == callee.line && known.result_wanted == callee.result_wanted));
    });
    const auto index = static_cast<size_t>(same - functions_.begin());
    if (index == functions_.size()) functions_.push_back(callee);
    return address::of_function(index);
}

std::optional<uint64_t> Linker::copy_for_line(const std::string& name, uint32_t line, bool result_wanted) {
    const ptx::Function* function = program.options.stepping ? program.module->find(name) : nullptr;
    if (function == nullptr || !function->has_body || function->is_kernel || function->line != 0) return std::nullopt;
    return address_of({function, line_or_caller(line), true, result_wanted});
}

// The heap is a variable that starts with no bytes.
void Linker::provide_heap() {
    static const ptx::Variable heap{.name = Heap::kName};
    program.heap_region = static_cast<uint32_t>(address::window_of(address_of(heap, 0)) - address::kRegions);
}

// From sm_80 on, cooperative groups work in shared memory that the driver sets aside, at no cost to the kernel's own.
uint64_t Linker::address_of_reserved_shared(uint32_t line) {
    constexpr uint32_t kScratchBytes = 288;
    static const ptx::Variable scratch{.name = "cooperative_groups", .space = ptx::StateSpace::Shared};
    const uint64_t address = address_of(scratch, line);
    SharedVariable& reserved = program.shared[address::shared_index(address)];
    reserved = {.name = scratch.name, .bytes = kScratchBytes, .align = 8, .zeroed = true};
    return address;
}

Slot Linker::constant(uint64_t bits, bool wide) {
    if (!wide) bits = static_cast<uint32_t>(bits);
    const size_t row = program.constants.size();
    const auto [known, added] = constants_.try_emplace({bits, wide}, make_slot(Bank::Constant, row * kRowBytes));
    if (!added) return known->second;
    program.constants.resize(row + (wide ? 2 : 1));
    if (wide)
        std::fill_n(reinterpret_cast<uint64_t*>(&program.constants[row]), kWarpSize, bits);
    else
        std::fill_n(reinterpret_cast<uint32_t*>(&program.constants[row]), kWarpSize, static_cast<uint32_t>(bits));
    return known->second;
}

Slot Linker::lane_constant(uint32_t (*of_lane)(uint32_t)) {
    Row& row = program.constants.emplace_back();
    for (uint32_t lane = 0; lane < kWarpSize; ++lane) write_as(&row.bytes[size_t{lane} * 4], of_lane(lane));
    return make_slot(Bank::Constant, (program.constants.size() - 1) * kRowBytes);
}

Slot Linker::uniform(uint32_t offset, ptx::Type type) {
    for (const Uniform& known : program.uniforms)
        if (known.offset == offset && known.type == type) return known.slot;
    program.uniforms.push_back({make_slot(Bank::Block, size_t{program.block_rows} * kRowBytes), offset, type});
    program.block_rows += type.bytes == 8 ? 2 : 1;
    return program.uniforms.back().slot;
}

uint16_t Linker::site(const Site& site) {
    const auto index = static_cast<size_t>(std::ranges::find(program.sites, site) - program.sites.begin());
    if (index > UINT16_MAX) throw Unsupported(tr("The kernel has too many lines that use memory."), site.line);
    if (index == program.sites.size()) program.sites.push_back(site);
    return static_cast<uint16_t>(index);
}

uint64_t Linker::address_of(const ptx::Variable& variable, uint32_t line) {
    if (const auto known = addresses_.find(&variable); known != addresses_.end()) return known->second;
    if (variable.space == ptx::StateSpace::Shared) return addresses_[&variable] = address_of_shared(variable, line);
    if (variable.is_extern)
        throw Unsupported(
            tr("{} is defined in another file, and Warpbook runs one file at a time.", ptx::demangle(variable.name)),
            line);
    uint64_t all_bytes = variable.bytes;
    for (const GlobalVariable& known : program.globals) all_bytes += known.declared->bytes;
    if (all_bytes > limits::kCells * 4)
        throw Unsupported(tr("The variable {} is larger than Warpbook allows.", ptx::demangle(variable.name)), line);

    const size_t index = program.globals.size();
    program.globals.push_back({&variable, variable.initial});
    const uint64_t address = addresses_[&variable] =
        variable.address != 0 ? variable.address : address::of_region(address::kFirstVariable + index);
    for (const ptx::Relocation& pointer : variable.relocations) {
        const uint64_t target = address_of(pointer.symbol, line) + pointer.addend;
        Bytes& bytes = program.globals[index].initial;
        if (pointer.byte >= 0)
            bytes[pointer.at] = static_cast<std::byte>(target >> 8 * pointer.byte);
        else
            std::memcpy(&bytes[pointer.at], &target, variable.type.bytes);
    }
    return address;
}

// All `extern __shared__` arrays are one piece of memory.
uint64_t Linker::address_of_shared(const ptx::Variable& variable, uint32_t line) {
    const auto same =
        std::ranges::find_if(program.shared, [&](const SharedVariable& v) { return v.dynamic && variable.is_extern; });
    const auto index = static_cast<uint32_t>(same - program.shared.begin());
    if (index == address::kMaxSharedVariables)
        throw Unsupported(tr("Warpbook allows a kernel {} shared variables.", address::kMaxSharedVariables), line);
    if (index == program.shared.size()) {
        const Extent extent = variable.is_extern ? Extent{} : allocate(program.static_shared_bytes, variable, line);
        program.shared.push_back(
            {ptx::source_name(variable.name), extent.offset, extent.bytes, variable.is_extern, variable.align});
    }
    return address::of_shared(index);
}

uint64_t Linker::address_of(const std::string& module_symbol, uint32_t line) {
    const auto variable = std::ranges::find(program.module->variables, module_symbol, &ptx::Variable::name);
    if (variable != program.module->variables.end()) return address_of(*variable, line);
    const ptx::Function* function = program.module->find(module_symbol);
    const bool launches = module_symbol.find("LaunchDevice") != std::string::npos ||
                          module_symbol.find("GetParameterBuffer") != std::string::npos;
    if (function != nullptr && (function->is_kernel || (launches && !function->has_body)))
        throw Unsupported(tr("Warpbook cannot launch a kernel from a kernel (dynamic parallelism)."), line);
    if (function == nullptr || !function->has_body)
        throw Unsupported(tr("Warpbook cannot run code that uses {}.", ptx::demangle(module_symbol)), line);
    return address_of({function, line_or_caller(line)});
}

}  // namespace wb::cpu
