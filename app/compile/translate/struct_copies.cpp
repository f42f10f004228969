#include "compile/translate/struct_copies.hpp"

#include <algorithm>

#include "compile/translate/facts.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

constexpr uint64_t kWidestVector = 16, kLongestTypedCopy = 64;  // bytes

using Pieces = std::map<uint64_t, std::string>;  // types, by offset

// Adds the numbers and pointers in `type`, and returns how many bytes they fill.
uint64_t add_members(const ir::Type& type, uint64_t offset, Pieces& members) {
    if (!type.is_aggregate()) {
        members[offset] = type.spelling;
        return type.bits / 8;
    }
    uint64_t filled = 0;
    for (uint64_t i = 0; i < type.count; ++i)
        filled += add_members(type.member(i), offset + type.offset_of(i), members);
    return filled;
}

// Empty if the copy is to stay as it is. `type` may be null, and `bytes` is a multiple of `align`.
Pieces pieces_to_copy(const ir::Type* type, uint64_t bytes, uint64_t align) {
    Pieces members, vectors;
    if (type == nullptr || add_members(*type, 0, members) != bytes) members.clear();
    const auto is_like_first = [&](const auto& member) { return member.second == members.begin()->second; };
    const uint64_t count = std::ranges::all_of(members, is_like_first) ? members.size() * align / bytes : 0;
    // Any pointer or double aligns a struct to 8 bytes, which does not make it a vector.
    const bool is_vector = count == 2 || count == 4,
               is_aligned_as_one = align == kWidestVector || (align == 8 && bytes == 8);
    if (count == 1 || (!is_vector && !is_aligned_as_one)) return members;
    for (uint64_t at = 0; at < bytes; at += align)
        vectors[at] = is_vector ? fmt::format("<{} x {}>", count, members.at(0)) : fmt::format("<{} x i32>", align / 4);
    return vectors;
}

// "ptr align 16 %a" without its attributes.
std::string plain_pointer(const std::string& argument) {
    const size_t value = argument.find(' ', argument.find(" align ") + std::string_view(" align ").size());
    return "ptr" + argument.substr(value);
}

// Empty if the instruction is no such copy. `line` is its text.
std::string as_typed_copy(const ir::Instruction& in, std::string_view line, const backend::Facts& facts,
                          size_t number) {
    if (!in.callee.name.starts_with("llvm.memcpy.p0.p0.") || in.operands[3].integer() != 0) return {};
    const ir::Value &to = in.operands[0], &from = in.operands[1];
    const auto bytes = static_cast<uint64_t>(in.operands[2].integer());
    const uint64_t align = backend::align_after(std::min({to.flags.align, from.flags.align, kWidestVector}), bytes);
    if (bytes == 0 || bytes > kLongestTypedCopy || to.flags.align == 0 || from.flags.align == 0 ||
        from.name.starts_with("__const."))
        return {};
    const ir::Type* type = facts.type_at(to, bytes);
    if (type == nullptr) type = facts.type_at(from, bytes);
    const std::vector<std::string> arguments = items_of(line.substr(line.find('(') + 1));
    std::string loads, stores;
    for (const auto& piece : pieces_to_copy(type, bytes, align)) {
        const uint64_t at = piece.first;
        const auto fill = [&](std::string_view pattern, const std::string& pointer) {
            return fmt::format(fmt::runtime(pattern), fmt::format("%piece.{}.{}", number, at), piece.second,
                               plain_pointer(pointer), at, backend::align_after(align, at),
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

std::string with_typed_copies(std::string_view llvm_text) {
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
                const std::string replacement = as_typed_copy(in, line, facts, start);
                if (replacement.empty()) continue;
                text.append(llvm_text.substr(copied, start - copied)) += replacement;
                copied = start + line.size();
            }
    }
    return text.append(llvm_text.substr(copied));
}

}  // namespace wb::compile
