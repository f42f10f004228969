#include "compile/translate/vector_copies.hpp"

#include <algorithm>

#include "compile/translate/facts.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

constexpr uint64_t kWidestVector = 16, kLongestVectorCopy = 64;  // bytes

// Empty if the members are of several types.
std::string common_member(const ir::Type& type) {
    if (!type.is_aggregate()) return type.spelling;
    std::string common = type.members.empty() ? "" : common_member(*type.members[0]);
    return std::ranges::all_of(type.members, [&](const ir::Type* each) { return common_member(*each) == common; })
               ? common
               : "";
}

std::string vector_for(const ir::Type* type, uint64_t bytes) {
    static const std::map<std::string, uint64_t> sizes = {{"float", 4}, {"double", 8}, {"i64", 8}, {"ptr", 8}};
    const auto member = sizes.find(type != nullptr ? common_member(*type) : "");
    if (member == sizes.end()) return fmt::format("<{} x i32>", bytes / 4);
    return member->second == bytes ? member->first : fmt::format("<{} x {}>", bytes / member->second, member->first);
}

// "ptr align 16 %a" without its attributes.
std::string plain_pointer(const std::string& argument) {
    const size_t value = argument.find(' ', argument.find(" align ") + std::string_view(" align ").size());
    return "ptr" + argument.substr(value);
}

// Empty if the instruction is no such copy. `line` is its text.
std::string as_vector_copy(const ir::Instruction& in, std::string_view line, const backend::Facts& facts,
                           size_t number) {
    if (!in.callee.name.starts_with("llvm.memcpy.p0.p0.") || in.operands[3].integer() != 0) return {};
    const ir::Value &to = in.operands[0], &from = in.operands[1];
    const auto bytes = static_cast<uint64_t>(in.operands[2].integer());
    const uint64_t step = std::min({to.flags.align, from.flags.align, kWidestVector});
    if (step < 8 || bytes == 0 || bytes % step != 0 || bytes > kLongestVectorCopy || from.name.starts_with("__const."))
        return {};
    const ir::Type* type = facts.type_at(to, bytes);
    if (type == nullptr) type = facts.type_at(from, bytes);
    // A struct is aligned to 8 bytes by any pointer or double in it, and is then no vector.
    if (step == 8 && bytes > 8 && (type == nullptr || common_member(*type) != "float")) return {};
    const std::vector<std::string> arguments = items_of(line.substr(line.find('(') + 1));
    std::string loads, stores;
    for (uint64_t at = 0; at < bytes; at += step) {
        const auto fill = [&](std::string_view pattern, const std::string& pointer) {
            return fmt::format(fmt::runtime(pattern), fmt::format("%vector.{}.{}", number, at), vector_for(type, step),
                               plain_pointer(pointer), at, step,
                               in.location == ir::kNoNode ? "" : fmt::format(", !dbg !{}", in.location));
        };
        loads += fill("{0}.from = getelementptr i8, {2}, i64 {3}\n{0} = load {1}, ptr {0}.from, align {4}{5}\n",
                      arguments.at(1));
        stores +=
            fill("{0}.to = getelementptr i8, {2}, i64 {3}\nstore {1} {0}, ptr {0}.to, align {4}{5}\n", arguments.at(0));
    }
    return loads + stores;
}

}  // namespace

std::string with_vector_copies(std::string_view llvm_text) {
    if (llvm_text.find("@llvm.memcpy") == std::string_view::npos) return std::string(llvm_text);
    const ir::Module module = ir::read(llvm_text);
    const backend::Symbols symbols(module);
    std::string text;
    size_t copied = 0;
    for (const ir::Function& function : module.functions) {
        if (function.blocks.empty()) continue;
        const backend::Facts facts(function, symbols, false);
        for (const ir::Block& block : function.blocks)
            for (const ir::Instruction& in : block.instructions) {
                const auto start = static_cast<size_t>(in.opcode.data() - llvm_text.data());
                const std::string_view line = llvm_text.substr(start, llvm_text.find('\n', start) - start);
                const std::string replacement = as_vector_copy(in, line, facts, start);
                if (replacement.empty()) continue;
                text.append(llvm_text.substr(copied, start - copied)) += replacement;
                copied = start + line.size();
            }
    }
    return text.append(llvm_text.substr(copied));
}

}  // namespace wb::compile
