#include "compile/clang/nvcc_memory_rules.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "compile/llvm/module.hpp"
#include "text/source.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::compile {
namespace {

constexpr uint64_t kMostConstantBytes = 65536, kMostArgumentBytes = 32764;

// Symbols look like mask, _ZL4mask or _ZN6filterL4maskE. clang's own copy of a variable ends in ".const".
bool is_symbol_of(std::string_view symbol, std::string_view name) {
    symbol = symbol.substr(0, symbol.find('.'));
    return symbol == name || symbol == fmt::format("_ZL{}{}", name.size(), name) ||
           (symbol.starts_with("_ZN") && symbol.ends_with(fmt::format("{}{}E", name.size(), name)));
}

class MemoryRules {
public:
    MemoryRules(const ir::Module& module, const outline::Outline& file, bool has_own_headers)
        : metadata_(module.metadata), file_(file), has_own_headers_(has_own_headers) {
        for (const ir::Variable& variable : module.variables) add(variable);
        for (const ir::Function& function : module.functions) {
            if (function.is_kernel() && !function.blocks.empty()) check_arguments(function);
            pointers_.clear();
            for (const ir::Block& block : function.blocks)
                for (const ir::Instruction& instruction : block.instructions) check(instruction);
        }
    }

    std::vector<RuleMessage> messages;

private:
    struct Variable {
        outline::Token name;
        bool is_hosts = false;  // or else it is __constant__
        bool is_constexpr = false, is_array = false, is_scalar = false;
    };

    // A name may be declared in several namespaces or branches of an #if. It is left alone unless they all agree.
    void add(const ir::Variable& variable) {
        Variable found{.is_scalar = !variable.type->is_aggregate()};
        bool is_hosts = true, is_constant = true;
        for (const outline::Declaration& each : file_.declarations)
            for (const outline::Token name : each.names) {
                if (!is_symbol_of(variable.name, name)) continue;
                found.name = name;
                found.is_constexpr |= each.has({"constexpr"}) || !each.has({"const"});
                found.is_array = file_.source.substr(file_.offset_of(name) + name.size()).starts_with('[');
                is_hosts &= !file_.is_device(each);
                is_constant &= each.has({"__constant__"}) && !each.has({"extern"});
            }
        const bool is_read_only = variable.address_space == 4 || (is_hosts && variable.name.ends_with(".const"));
        if (found.name.empty() || !is_read_only || (!is_hosts && !is_constant)) return;
        found.is_hosts = is_hosts;
        variables_[variable.name] = found;
        if (is_hosts || constant_bytes_ > kMostConstantBytes) return;
        constant_bytes_ += variable.type->bytes;
        if (constant_bytes_ > kMostConstantBytes)
            messages.push_back(
                error_at(found.name, file_,
                         fmt::format("with '{}', the __constant__ variables need {} bytes, and the limit is {}",
                                     found.name, constant_bytes_, kMostConstantBytes)));
    }

    void check_arguments(const ir::Function& kernel) {
        uint64_t bytes = 0;
        for (const ir::Value& parameter : kernel.parameters) {
            const ir::Type& type = parameter.flags.by_value != nullptr ? *parameter.flags.by_value : *parameter.type;
            bytes = (bytes + type.align - 1) / type.align * type.align + type.bytes;
        }
        if (bytes > kMostArgumentBytes)
            report(kernel.subprogram, true,
                   fmt::format("the arguments of kernel '{}' need {} bytes, and the limit is {}",
                               metadata_.text(kernel.subprogram, "name"), bytes, kMostArgumentBytes));
    }

    // The variable whose address `value` is, or is a fixed distance from.
    const Variable* named_by(const ir::Value& value) const {
        if (value.kind == ir::Value::Kind::Expression && !value.expression->operands.empty())
            return named_by(value.expression->operands[0]);
        const auto found = variables_.find(value.name);
        return value.kind == ir::Value::Kind::Global && found != variables_.end() ? &found->second : nullptr;
    }

    const Variable* pointed_into_by(const ir::Value& value) {
        return value.kind == ir::Value::Kind::Local ? pointers_[value.name] : named_by(value);
    }

    void check(const ir::Instruction& instruction) {
        for (const ir::Value& operand : instruction.operands)
            if (const Variable* used = named_by(operand); used != nullptr && used->is_hosts)
                check_host_use(*used, instruction);
        if (instruction.opcode == "getelementptr")
            pointers_[instruction.result] = pointed_into_by(instruction.operands.at(0));
        if (instruction.opcode != "store") return;
        if (const Variable* target = pointed_into_by(instruction.operands.at(1));
            target != nullptr && !target->is_hosts)
            report(instruction.location, target->is_scalar && assigns_by_name(instruction, target->name),
                   fmt::format("'{}' is __constant__, so device code cannot write to it", target->name));
    }

    // nvcc only warns of a write to an element, to a member or through a pointer.
    bool assigns_by_name(const ir::Instruction& store, outline::Token name) const {
        const RE2 assignment(fmt::format(R"((^|[;{{)])\s*({0}\s*([-+*/%&|^]?=[^=]|\+\+|--)|(\+\+|--){0}\b))", name),
                             RE2::Latin1);
        return RE2::PartialMatch(source_line_of(store), assignment);
    }

    std::string_view source_line_of(const ir::Instruction& instruction) const {
        const std::string_view rest =
            file_.source.substr(file_.offset_at(metadata_.number(instruction.location, "line"), 1));
        return rest.substr(0, rest.find('\n'));
    }

    void check_host_use(const Variable& variable, const ir::Instruction& use) {
        const bool takes_value = use.opcode == "load" || use.callee.name.starts_with("llvm.memcpy");
        static const RE2 constant_of_elements(R"(\bconst\s[^;()]*=[^;]*\[[^\]]*\[)", RE2::Latin1);
        if (!variable.is_array && (takes_value || (variable.is_constexpr && has_constexpr_function_))) return;
        // A constant can come from an element of a constexpr array, or from a constexpr function that is given any
        // array.
        const bool may_be_constant =
            variable.is_constexpr
                ? takes_value || has_constexpr_function_ || RE2::PartialMatch(source_line_of(use), constant_of_elements)
                : use.opcode == "call" && has_constexpr_function_;
        report(use.location, variable.is_array && !may_be_constant && !has_own_headers_,
               fmt::format("'{}' is a host variable, which nvcc does not let device code use", variable.name));
    }

    void report(ir::NodeId place, bool is_error, std::string text) {
        const ir::NodeId scope = metadata_.link(place, "file") != ir::kNoNode ? place : metadata_.link(place, "scope");
        const std::string path = metadata_.text(metadata_.link(scope, "file"), "filename");
        const size_t line = metadata_.number(place, "line"), column = metadata_.number(place, "column");
        if (line != 0 && !path.starts_with("own/"))
            messages.push_back({line, std::max<size_t>(column, 1), is_error, std::move(text)});
    }

    static bool has_constexpr_function(std::string_view source) {
        static const RE2 function(R"(\bconst(expr|eval)\s+[^\s(][^;={\[]*\(|#\s*define.*\bconstexpr)", RE2::Latin1);
        return RE2::PartialMatch(without_comments(source), function);
    }

    const ir::Metadata& metadata_;
    const outline::Outline& file_;
    const bool has_own_headers_;
    const bool has_constexpr_function_ = has_constexpr_function(file_.source);
    std::map<std::string, Variable> variables_;        // by symbol
    std::map<std::string, const Variable*> pointers_;  // of the function in hand
    uint64_t constant_bytes_ = 0;
};

}  // namespace

RuleMessage error_at(outline::Token token, const outline::Outline& file, std::string text) {
    const size_t line = file.line_of(token);
    return {line, file.offset_of(token) - file.offset_at(line, 1) + 1, true, std::move(text)};
}

std::vector<RuleMessage> memory_rule_messages(std::string_view ir, const outline::Outline& file,
                                              bool has_own_headers) try {
    static const RE2 concerned(R"(addrspace\(4\)|\.const = |byval\()", RE2::Latin1);
    if (!RE2::PartialMatch(ir, concerned)) return {};
    return MemoryRules(ir::read(ir), file, has_own_headers).messages;
} catch (const Unsupported&) {
    return {};  // The translator reads the same text, and says so.
}

}  // namespace wb::compile
