#include "compile/translate/symbols.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace wb::compile::backend {

std::string ptx_name(std::string_view name) {
    std::string made;
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        made += std::isalnum(byte) != 0 || c == '_' || byte > 127 ? c : '$';
    }
    return made;
}

std::string parameter_name(const ir::Function& function, size_t index) {
    return fmt::format("{}_param_{}", ptx_name(function.name), index);
}

Passed Passed::of(const ir::Value& parameter) {
    const ir::Type* pointee = parameter.flags.by_value;
    if (pointee == nullptr) return {parameter.type, parameter.type->align};
    return {pointee, std::max(pointee->align, parameter.flags.align), true};
}

bool Passed::is_bytes() const { return in_memory || type->bits == 0 || type->bits > 64; }

Scalar Passed::scalar(bool of_kernel) const {
    const Scalar own{type->kind, type->bits};
    return own.is_integer() ? integer(std::max(std::bit_ceil(own.bits), of_kernel ? 8U : 32U)) : own;
}

std::string Passed::declaration(const std::string& name, bool of_kernel) const {
    if (is_bytes()) return fmt::format(".param .align {} .b8 {}[{}]", align, name, std::max<uint64_t>(type->bytes, 1));
    const Scalar held = scalar(of_kernel);
    return fmt::format(".param .{} {}", (of_kernel ? held : integer(held.bits)).name_in_memory(of_kernel ? 'u' : 'b'),
                       name);
}

Symbols::Symbols(const ir::Module& module) : module_(module) {
    for (const ir::Function& each : module.functions) functions_[each.name] = &each;
    for (const ir::Variable& each : module.variables) variables_[each.name] = &each;
    for (const ir::Function& each : module.functions)
        if (each.is_kernel() && !each.blocks.empty()) address_of(each.name);
}

const ir::Function* Symbols::function(const std::string& name) const {
    const auto found = functions_.find(name);
    return found == functions_.end() ? nullptr : found->second;
}

const ir::Variable* Symbols::variable(const std::string& name) const {
    const auto found = variables_.find(name);
    return found == variables_.end() ? nullptr : found->second;
}

// Strings and other constants that the compiler made lie in global memory, as nvcc's do.
Space Symbols::space_of(const ir::Variable& variable) {
    const Space space = space_numbered(variable.address_space);
    return space == Space::Generic || variable.flags.has("private") ? Space::Global : space;
}

Operand Symbols::address_of(const std::string& name) {
    if (const auto alias = module_.aliases.find(name); alias != module_.aliases.end()) return address_of(alias->second);
    const bool is_new = needed_.insert(name).second;
    if (const ir::Variable* found = variable(name)) {
        try {
            if (is_new) declare_variable(*found);
        } catch (const Unknown&) {
            needed_.erase(name);
            throw;
        }
        return {.type = pointer_into(space_of(*found)), .text = ptx_name(name), .space = space_of(*found)};
    }
    const ir::Function* found = function(name);
    if (found == nullptr) throw Unknown(name);
    if (is_new && !found->blocks.empty()) pending_.push_back(found);
    if (is_new && (!found->is_kernel() || found->blocks.empty())) prototypes_ += heading(*found) + ";\n";
    return {kPointer, ptx_name(name)};
}

const ir::Function* Symbols::next_function() {
    if (pending_.empty()) return nullptr;
    const ir::Function* next = pending_.back();
    pending_.pop_back();
    return next;
}

std::string Symbols::heading(const ir::Function& function) const {
    std::vector<std::string> list;
    list.reserve(function.parameters.size() + 1);
    for (const ir::Value& each : function.parameters)
        list.push_back("\n\t" +
                       Passed::of(each).declaration(parameter_name(function, list.size()), function.is_kernel()));
    if (function.is_variadic) list.push_back("\n\t.param .b64 " + parameter_name(function, list.size()));
    std::string text = function.blocks.empty() ? ".extern " : function.is_kernel() ? ".visible " : "";
    text += function.is_kernel() ? ".entry " : ".func ";
    if (function.result->kind != Scalar::Kind::Void)
        text += "(" + Passed{function.result, function.result->align}.declaration("func_retval0") + ") ";
    text += fmt::format("{}({}\n)", ptx_name(function.name), fmt::join(list, ","));
    for (const auto& [attribute, directive] :
         {std::pair("nvvm.maxntid", "maxntid"), std::pair("nvvm.minctasm", "minnctapersm"),
          std::pair("nvvm.maxnreg", "maxnreg")})
        if (const auto found = function.attributes.find(attribute); found != function.attributes.end())
            text += fmt::format("\n.{} {}", directive, found->second);
    return text;
}

std::string Symbols::declarations() const {
    std::string text = prototypes_;
    for (const auto& [name, declaration] : helpers_)
        if (!needed_.contains(name)) text += declaration + "\n";
    return text + variable_text_;
}

}  // namespace wb::compile::backend
