#include "runtime/modules.hpp"

#include <re2/re2.h>

#include <set>

#include "engine/cpu/address.hpp"
#include "journal/fat_binary.hpp"
#include "platform/system.hpp"
#include "ptx/lexer.hpp"
#include "runtime/gpu_model.hpp"
#include "runtime/report.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::runtime {
namespace {

// What nvcc's start-up code registers. After a device link it leads to a list of the objects' own fat binaries.
struct FatBinaryWrapper {
    static constexpr int kLinked = 2;
    int magic, version;
    const char* binary;
    const char* const* linked;
};

// Nothing for a device link that had no objects to join.
std::optional<uint32_t> unit_registered_by(const FatBinaryWrapper& wrapper) {
    std::vector<const char*> binaries;
    if (wrapper.version != FatBinaryWrapper::kLinked) binaries.push_back(wrapper.binary);
    for (size_t i = 0; wrapper.version == FatBinaryWrapper::kLinked && wrapper.linked[i] != nullptr; ++i)
        binaries.push_back(wrapper.linked[i]);
    std::optional<uint32_t> unit;
    for (const char* binary : binaries) {
        const std::string_view ptx =
            journal::ptx_in_fat_binary({binary, journal::size_of_fat_binary({binary, journal::kFatBinaryHeader})});
        const auto known = plan().device_code.units.find(journal::key_of_ptx(ptx));
        if (known == plan().device_code.units.end())
            throw Unsupported(
                tr("A part of the program was compiled by NVIDIA's nvcc alone. Remove the old objects, and "
                   "compile every .cu file with warpbook nvcc."));
        unit = known->second;
    }
    return unit;
}

std::string read_from_build(const std::string& name) {
    return platform::read_text(std::filesystem::path(plan().build_folder) / name, limits::kStoredBytes);
}

std::vector<std::string> functions_pointed_to(const ptx::Module& module) {
    std::set<std::string> named;
    for (const ptx::Variable& variable : module.variables)
        for (const ptx::Relocation& pointer : variable.relocations) named.insert(pointer.symbol);
    for (const ptx::Function& function : module.functions)
        for (const ptx::Instruction& instruction : function.body)
            if (instruction.opcode == "mov" && !instruction.operands.back().name.starts_with('%'))
                named.insert(instruction.operands.back().name);
    std::vector<std::string> found;
    for (const ptx::Function& function : module.functions)
        if (function.has_body && !function.is_kernel && named.contains(function.name)) found.push_back(function.name);
    return found;
}

}  // namespace

TranslationUnit::TranslationUnit(const void* wrapper, Allocations& memory) {
    static const RE2 file_directive(R"re(\.file\s+(\d+)\s+("[^"]*"))re", RE2::Latin1);
    const std::optional<uint32_t> unit = unit_registered_by(*static_cast<const FatBinaryWrapper*>(wrapper));
    number = unit.value_or(0);
    auto parsed =
        std::make_shared<ptx::Module>(ptx::parse(unit ? read_from_build(journal::ptx_file(number)) : "", "-"));
    std::string_view rest = parsed->text;
    int index = 0;
    for (std::string file; RE2::FindAndConsume(&rest, file_directive, &index, &file);)
        files_[index] = ptx::unquoted(file);

    parsed->resident = true;
    parsed->pointed_to = functions_pointed_to(*parsed);
    for (ptx::Variable& variable : parsed->variables) {
        if (variable.space == ptx::StateSpace::Shared || variable.is_extern) continue;
        const RE2 managed(R"(\.managed\)[^;=\n]*\s)" + RE2::QuoteMeta(variable.name) + R"([\s\[;])");
        const bool is_managed =
            parsed->text.find("(.managed)") != std::string::npos && RE2::PartialMatch(parsed->text, managed);
        Allocation& home = memory.declare(is_managed ? MemoryKind::Managed : MemoryKind::Variable,
                                          std::max<uint64_t>(variable.bytes, 1), ptx::source_name(variable.name));
        variable.address = home.address;
        variables[variable.name] = &home;
    }
    module = parsed;
    restore_variables();
}

void TranslationUnit::restore_variables() {
    for (const ptx::Variable& variable : module->variables) {
        const auto home = variables.find(variable.name);
        if (home == variables.end()) continue;
        const std::span<std::byte> bytes = home->second->data();
        std::memset(bytes.data(), 0, bytes.size());
        std::ranges::copy(variable.initial, bytes.begin());
        for (const ptx::Relocation& pointer : variable.relocations) {
            // The engine numbers a kernel 0, and then the functions that are pointed to.
            const auto function = std::ranges::find(module->pointed_to, pointer.symbol) - module->pointed_to.begin();
            const uint64_t target =
                pointer.addend + (variables.contains(pointer.symbol)
                                      ? variables.at(pointer.symbol)->address
                                      : cpu::address::of_function(static_cast<uint64_t>(function) + 1));
            if (pointer.byte >= 0)
                bytes[pointer.at] = static_cast<std::byte>(target >> 8 * pointer.byte);
            else
                std::memcpy(&bytes[pointer.at], &target, variable.type.bytes);
        }
        home->second->wrote(ByteSet({0, bytes.size()}));
        home->second->changed = home->second->on_host();
    }
}

std::string TranslationUnit::file_of(const ptx::Function& kernel) const {
    int index = 0;
    RE2::PartialMatch(std::string_view(module->text).substr(kernel.body_at), R"(\.loc\s+(\d+))", &index);
    const auto file = files_.find(index);
    return file != files_.end() && file->second.find(journal::kFolderLink) != std::string::npos ? file->second : "";
}

std::string TranslationUnit::first_own_file_in(const ptx::Function& kernel) const {
    static const RE2 location(R"(\.loc\s+(\d+))");
    const size_t end = kernel.body.empty() ? kernel.body_at : kernel.body.back().text.end;
    std::string_view rest = std::string_view(module->text).substr(kernel.body_at, end - kernel.body_at);
    for (int index = 0; RE2::FindAndConsume(&rest, location, &index);)
        if (const auto file = files_.find(index);
            file != files_.end() && file->second.find(journal::kFolderLink) != std::string::npos)
            return file->second;
    return {};
}

std::shared_ptr<const ptx::Module> TranslationUnit::debug_module(const std::string& kernel, const std::string& file) {
    const std::string name = plan().device_code.debug_ptx_file(number, kernel);
    const auto [known, added] = debug_by_file_.try_emplace(name + file);
    if (!added || !std::filesystem::exists(std::filesystem::path(plan().build_folder) / name)) return known->second;
    auto parsed = std::make_shared<ptx::Module>(ptx::parse(read_from_build(name), file));
    parsed->resident = true;
    parsed->pointed_to = module->pointed_to;
    for (ptx::Variable& variable : parsed->variables)
        if (const auto home = variables.find(variable.name); home != variables.end())
            variable.address = home->second->address;
    return known->second = parsed;
}

std::shared_ptr<const ptx::Module> TranslationUnit::with_lines_of(const std::string& file) {
    if (file.empty()) return module;
    std::shared_ptr<const ptx::Module>& known = by_file_[file];
    if (known) return known;
    auto parsed = std::make_shared<ptx::Module>(ptx::parse(module->text, file));
    parsed->resident = true;
    parsed->pointed_to = module->pointed_to;
    parsed->variables = module->variables;
    parsed->return_lines = lines_with(platform::read_text(file, limits::kLogBytes), "return");
    return known = parsed;
}

Kernel::Kernel(TranslationUnit& home, std::string name) : unit(home), symbol(std::move(name)) {}

void Kernel::prepare() try {
    const ptx::Function* function = unit.module->find(symbol);
    if (function != nullptr) file_ = unit.file_of(*function);
    program_ = cpu::decode(unit.with_lines_of(file_), symbol, {.shortcuts = true});
    lines_in_ = file_.empty() ? unit.first_own_file_in(*function) : file_;
    if (!lines_in_.empty()) source_ = platform::read_text(lines_in_, limits::kLogBytes);
    signature_ = signature::kernel_of(*program_->kernel, file_.empty() ? std::string_view() : source_);
    for (const cpu::Function& each : program_->functions)
        for (const ptx::Instruction& in : each.source->body) {
            has_system_fence_ |= in.has("sys") && (in.opcode == "membar" || in.opcode == "fence" || in.has("release") ||
                                                   in.has("acq_rel"));
            loads_pointers |= (in.opcode == "ld" || in.opcode == "ldu" || in.opcode == "atom") && !in.has("param") &&
                              (in.has("u64") || in.has("s64") || in.has("b64"));
        }
} catch (const Unsupported& limit) {
    refuse(limit.what(), file_, limit.line);
}

const cpu::Program& Kernel::program() {
    if (!program_) prepare();
    return *program_;
}

const signature::Kernel& Kernel::signature() {
    program();
    return signature_;
}

const std::string& Kernel::file() {
    program();
    return file_;
}

const std::string& Kernel::lines_in() {
    program();
    return lines_in_;
}

const std::string& Kernel::source() {
    program();
    return source_;
}

bool Kernel::has_system_fence() {
    program();
    return has_system_fence_;
}

const cpu::Program* Kernel::debug_program() try {
    if (!std::exchange(debug_tried_, true))
        if (const auto module = unit.debug_module(symbol, lines_in()))
            debug_program_ = cpu::decode(module, symbol, {.stepping = true});
    return debug_program_ ? &*debug_program_ : nullptr;
} catch (const std::runtime_error&) {
    return nullptr;  // the optimised code runs, and the record says what was not checked
}

uint32_t Kernel::registers() const {
    const auto found = plan().registers.find(symbol);
    return found == plan().registers.end() ? 1 : found->second;
}

uint32_t Kernel::max_threads() {
    const uint32_t bound = program().kernel->max_threads;
    return std::min(gpu_model::warps_with(registers()) * kWarpSize, bound != 0 ? bound : analysis::kMaxBlockThreads);
}

uint32_t Kernel::dynamic_shared_limit() {
    return max_dynamic_shared.value_or(analysis::kMaxSharedBytes -
                                       std::min(program().static_shared_bytes, analysis::kMaxSharedBytes));
}

}  // namespace wb::runtime
