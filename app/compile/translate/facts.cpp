#include "compile/translate/facts.hpp"

#include <algorithm>

namespace wb::compile::backend {
namespace {

bool is_named(const ir::Value& value, const std::string& name) {
    return value.kind == ir::Value::Kind::Local && value.name == name;
}

// The likes of __float_as_int store one and load the other.
bool are_numbers_of_a_size(const ir::Type& a, const ir::Type& b) {
    return a.bits == b.bits && a.bits >= 16 && a.bits <= 64 && a.kind != Scalar::Kind::Pointer &&
           b.kind != Scalar::Kind::Pointer;
}

// Nothing if it is not a pointer plus a constant.
std::optional<int64_t> constant_step(const ir::Instruction& in) {
    if (in.opcode == "addrspacecast") return 0;
    if (in.opcode != "getelementptr" || in.type->kind != Scalar::Kind::Pointer) return std::nullopt;
    uint64_t bytes = 0;
    for (const Stride& stride : strides_of(in)) {
        if (stride.index != nullptr) return std::nullopt;
        bytes += static_cast<uint64_t>(stride.bytes);
    }
    return static_cast<int64_t>(bytes);
}

}  // namespace

Facts::Facts(const ir::Function& function, const Symbols& symbols, bool infers_spaces)
    : function_(function), symbols_(symbols), infers_spaces_(infers_spaces) {
    for (size_t i = 0; i < function.blocks.size(); ++i) {
        blocks_[function.blocks[i].label] = i;
        for (const ir::Instruction& in : function.blocks[i].instructions) {
            homes_[&in] = i;
            definitions_[in.result] = &in;
            for (const ir::Value& operand : in.operands)
                if (operand.kind == ir::Value::Kind::Local) users_[operand.name].push_back(&in);
            if (in.callee.kind == ir::Value::Kind::Local) users_[in.callee.name].push_back(&in);
        }
    }
    find_order();
    if (infers_spaces) infer_spaces();
}

void Facts::find_order() {
    std::vector<bool> seen(function_.blocks.size());
    seen[0] = true;
    for (std::vector<std::pair<size_t, size_t>> path = {{0, 0}}; !path.empty();) {
        auto& [block, taken] = path.back();
        const std::vector<std::string>& targets = function_.blocks[block].instructions.back().labels;
        if (taken == targets.size()) {
            order_.push_back(block);
            path.pop_back();
        } else if (const size_t next = block_labelled(targets[targets.size() - ++taken]); !seen[next]) {
            seen[next] = true;
            path.emplace_back(next, 0);
        }
    }
    std::ranges::reverse(order_);
}

const ir::Instruction* Facts::definition_of(const ir::Value& value) const {
    if (value.kind != ir::Value::Kind::Local) return value.expression.get();
    const auto found = definitions_.find(value.name);
    return found == definitions_.end() ? nullptr : found->second;
}

std::span<const ir::Instruction* const> Facts::users_of(const std::string& name) const {
    const auto found = users_.find(name);
    if (found == users_.end()) return {};
    return found->second;
}

bool Facts::is_plain_variable(const ir::Instruction& alloca) const {
    return alloca.operands.empty() && !alloca.subject->is_aggregate() &&
           std::ranges::all_of(users_of(alloca.result), [&](const ir::Instruction* in) {
               if (in->flags.has("volatile")) return false;
               if (in->callee.name.starts_with("llvm.lifetime.")) return true;
               if (in->opcode == "load")
                   return in->type == alloca.subject || are_numbers_of_a_size(*in->type, *alloca.subject);
               return in->opcode == "store" && in->operands[0].type == alloca.subject &&
                      !is_named(in->operands[0], alloca.result);
           });
}

bool Facts::is_only_read(const std::string& name) const {
    return std::ranges::all_of(users_of(name), [&](const ir::Instruction* in) {
        return in->opcode == "load" ? !in->flags.has("volatile") && !in->flags.has("atomic")
                                    : constant_step(*in) && is_only_read(in->result);
    });
}

std::optional<size_t> Facts::only_element_used(const ir::Instruction& in) const {
    std::set<int64_t> used;
    for (const ir::Instruction* user : users_of(in.result)) {
        if (user->opcode != "extractelement" || !user->operands[1].is_number()) return std::nullopt;
        used.insert(user->operands[1].integer());
    }
    const bool is_one = used.size() == 1 && in.type->kind == Scalar::Kind::Vector && in.type->element().bits % 8 == 0 &&
                        !in.flags.has("volatile");
    return is_one ? std::optional(static_cast<size_t>(*used.begin())) : std::nullopt;
}

std::pair<const ir::Value*, int64_t> Facts::base_and_offset(const ir::Value& pointer) const {
    const ir::Value* base = &pointer;
    uint64_t offset = 0;
    while (const ir::Instruction* in = definition_of(*base)) {
        const std::optional<int64_t> step = constant_step(*in);
        if (!step) break;
        offset += static_cast<uint64_t>(*step);
        base = &in->operands.front();
    }
    return {base, static_cast<int64_t>(offset)};
}

const ir::Type* Facts::type_at(const ir::Value& pointer, uint64_t bytes) const {
    const ir::Type* type = nullptr;
    if (const ir::Instruction* in = definition_of(pointer)) {
        if (in->opcode == "addrspacecast") return type_at(in->operands[0], bytes);
        if (in->opcode == "alloca" || in->opcode == "getelementptr") type = in->subject;
        for (size_t i = 2; type != nullptr && i < in->operands.size(); ++i)
            type = &type->member(static_cast<uint64_t>(in->operands[i].integer()));
    } else if (const ir::Variable* variable = symbols_.variable(pointer.name);
               variable != nullptr && pointer.kind == ir::Value::Kind::Global) {
        type = variable->type;
    }
    while (type != nullptr && type->bytes > bytes && type->is_aggregate() && type->count != 0) type = &type->member(0);
    return type != nullptr && type->bytes == bytes ? type : nullptr;
}

// A pointer starts with no space, and takes that of what it is made from. Two different ones make it generic.
void Facts::infer_spaces() {
    for (const ir::Value& parameter : function_.parameters)
        spaces_[parameter.name] = parameter.flags.by_value != nullptr
                                      ? (is_only_read(parameter.name) ? Space::Param : Space::Local)
                                  : function_.is_kernel() ? Space::Global
                                                          : Space::Generic;
    for (bool changed = true; std::exchange(changed, false);)
        for (const size_t block : order_)
            for (const ir::Instruction& in : function_.blocks[block].instructions) {
                const std::optional<Space> space =
                    in.type->kind == Scalar::Kind::Pointer ? space_made_by(in) : std::nullopt;
                if (!space) continue;
                const auto [known, added] = spaces_.try_emplace(in.result, *space);
                changed |= added || (known->second != *space && known->second != Space::Generic);
                if (known->second != *space) known->second = Space::Generic;
            }
}

Space Facts::space_of(const std::string& name) const {
    const auto found = spaces_.find(name);
    return found == spaces_.end() ? Space::Generic : found->second;
}

std::optional<Space> Facts::known_space(const ir::Value& pointer) const {
    using enum ir::Value::Kind;
    if (!infers_spaces_) return Space::Generic;
    if (pointer.kind == Undefined || (pointer.kind == Local && !spaces_.contains(pointer.name))) return std::nullopt;
    if (pointer.kind == Local) return space_of(pointer.name);
    if (pointer.kind == Expression) return space_made_by(*pointer.expression);
    const ir::Variable* variable = pointer.kind == Global ? symbols_.variable(pointer.name) : nullptr;
    return variable != nullptr ? Symbols::space_of(*variable) : Space::Generic;
}

std::optional<Space> Facts::space_made_by(const ir::Instruction& in) const {
    if (in.opcode == "alloca") return Space::Local;
    if (in.opcode == "getelementptr" || in.opcode == "addrspacecast" || in.opcode == "freeze")
        return known_space(in.operands[0]);
    // The host can give a kernel no other pointers than to global memory, in a struct or not.
    if (in.opcode == "load")
        return function_.is_kernel() && known_space(in.operands[0]) == Space::Param ? Space::Global : Space::Generic;
    if (in.opcode != "phi" && in.opcode != "select") return Space::Generic;
    std::optional<Space> common;
    for (const ir::Value& each : std::span(in.operands).subspan(in.opcode == "select" ? 1 : 0))
        if (const std::optional<Space> space = known_space(each))
            common = common.value_or(*space) == *space ? *space : Space::Generic;
    return common;
}

}  // namespace wb::compile::backend
