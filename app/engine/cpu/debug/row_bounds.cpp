#include "engine/cpu/debug/row_bounds.hpp"

#include <re2/re2.h>

#include <map>

namespace wb::cpu {
namespace {

// One index of an address.
struct Subscript {
    Value offset;
    uint64_t scale = 0;  // 0 for a constant
};

struct Address {
    std::vector<Subscript> subscripts;  // the last one first
    std::string variable;               // that it starts from, if it does
};

Address address_of(const Registers& function, const ptx::Operand& operand) {
    Address address;
    if (operand.bits != 0) address.subscripts.push_back({{.literal = operand.bits}});
    const ptx::Instruction* in = function.definition_of(operand);
    for (; in != nullptr && in->spelling() == "add.s64"; in = function.definition_of(in->operands[1])) {
        const std::optional<Value> offset = function.value_of(in->operands[2]);
        const ptx::Instruction* scaled = function.definition_of(in->operands[2]);
        if (!offset) return address;
        uint64_t scale = offset->slot ? 1 : 0;
        if (scaled != nullptr && scaled->operands.size() == 3 && scaled->operands[2].name.empty()) {
            const uint64_t number = scaled->operands[2].bits;
            scale = scaled->opcode == "shl" ? uint64_t{1} << number % 64 : scaled->opcode == "mul" ? number : 1;
        }
        address.subscripts.push_back({*offset, scale});
    }
    while (in != nullptr && (in->opcode == "cvta" || in->opcode == "cvt")) in = function.definition_of(in->operands[1]);
    if (in != nullptr && in->opcode == "mov" && !in->operands[1].name.starts_with('%'))
        address.variable = ptx::source_name(in->operands[1].name);
    return address;
}

// An atomic is a call under nvcc's -G, and its address is an argument.
const ptx::Operand* accessed_by(const Registers& function, const ptx::Instruction& in) {
    if (!in.in_header && in.opcode == "atom") return &in.operands[1];
    if (in.in_header || (in.opcode != "ld" && in.opcode != "st")) return nullptr;
    if (!in.has("param")) return &in.operands[in.opcode == "ld" ? 1 : 0];
    return in.opcode == "st" && function.next_callee(in).find("tomic") != std::string_view::npos ? &in.operands[1]
                                                                                                 : nullptr;
}

bool has_rows(std::string_view line, const std::string& variable) {
    return !variable.empty() && RE2::PartialMatch(line, RE2("\\b" + RE2::QuoteMeta(variable) + R"(\s*\[.*\]\s*\[)"));
}

}  // namespace

std::vector<RowBound> row_bounds_of(const Registers& function, const std::vector<std::string_view>& lines) {
    // After a cast, in a copy of bytes, or after a step from one cell's address, the same sum is plain pointer
    // arithmetic.
    static const RE2 reinterprets(R"(\*\s*(?:const\s*)?[)>]|\]\s*\)\s*\[|\*\s*\(\s*&|\bmem(?:cpy|set)\b)", RE2::Latin1);
    static const RE2 two_subscripts(R"((\w+)\s*\[(?:[^\[\]]|\[[^\[\]]*\])*\]\s*\[)", RE2::Latin1);
    std::vector<RowBound> bounds, first_is_constant;
    std::map<std::string, uint64_t> row_bytes;  // of each variable
    for (const auto& [at, in] : function.instructions) {
        const ptx::Operand* operand = accessed_by(function, *in);
        if (operand == nullptr || in->line - 1 >= lines.size()) continue;
        const std::string_view line = lines[in->line - 1];
        const Address address = address_of(function, *operand);
        if (address.subscripts.empty() || RE2::PartialMatch(line, reinterprets)) continue;
        RowBound bound{.at = at,
                       .access = in->has("param") || in->opcode == "atom" ? Access::Atomic
                                 : in->opcode == "ld"                     ? Access::Read
                                                                          : Access::Write,
                       .array = address.variable};
        std::string written;
        const bool is_written_so = RE2::PartialMatch(line, two_subscripts, &written);
        if (bound.array.empty()) bound.array = written;
        const std::vector<Subscript>& all = address.subscripts;
        const auto is_variable = [](const Subscript& s) { return s.scale != 0; };
        for (auto inner = all.begin(); inner != all.end(); ++inner) {
            const auto outer = std::find_if(inner + 1, all.end(), is_variable);
            bound.offset = inner->offset;
            bound.cell_bytes = static_cast<uint32_t>(inner->scale != 0 ? inner->scale : in->types().at(0).bytes);
            if (outer == all.end()) {
                if (inner == all.begin() && is_variable(*inner) && has_rows(line, address.variable))
                    first_is_constant.push_back(bound);
                continue;
            }
            bound.row_bytes = outer->scale;
            if (bound.row_bytes <= bound.cell_bytes || bound.row_bytes % bound.cell_bytes != 0) continue;
            if (!is_variable(*inner) && (!is_written_so || inner != all.begin() || outer != inner + 1)) continue;
            bounds.push_back(bound);
            if (inner == all.begin() && is_variable(*inner) && outer == inner + 1)
                row_bytes[address.variable] = bound.row_bytes;
        }
    }
    // In tile[0][x] no row is multiplied, but another access may show its length.
    for (RowBound& bound : first_is_constant) {
        bound.row_bytes = row_bytes[bound.array];
        if (bound.row_bytes > bound.cell_bytes) bounds.push_back(bound);
    }
    return bounds;
}

}  // namespace wb::cpu
