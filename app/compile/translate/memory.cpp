// Loads, stores and atomics.
#include <algorithm>
#include <bit>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {
namespace {

// How many fields from `first` on one instruction can move.
size_t vector_length(const Fields& fields, size_t first, uint64_t align) {
    const Field& start = fields[first];
    for (const size_t count : {size_t{4}, size_t{2}}) {
        bool fits = first + count <= fields.size() &&
                    count * start.type.bytes() <= std::min<uint64_t>(align_after(align, start.offset), 16);
        for (size_t i = 1; fits && i < count; ++i)
            fits = fields[first + i].type == start.type &&
                   fields[first + i].offset == start.offset + i * start.type.bytes();
        if (fits) return count;
    }
    return 1;
}

// The pieces in which a field is moved, if PTX cannot move it as it is: for its size, or for want of alignment.
Fields pieces_of(const Field& field, uint64_t align) {
    Fields pieces;
    for (uint32_t done = 0; done < field.type.bytes(); done += pieces.back().type.bytes()) {
        const uint64_t most =
            std::min<uint64_t>(std::bit_floor(field.type.bytes() - done), align_after(align, field.offset + done));
        pieces.push_back({integer(8 * static_cast<uint32_t>(most)), field.offset + done});
    }
    return pieces.front().type.bits == field.type.bits ? Fields{} : pieces;
}

// A long vector of narrow elements is moved as words. Empty for any other type.
Fields words_of(const ir::Type& type) {
    Fields words;
    if (type.kind != Scalar::Kind::Vector) return words;
    if (type.element().bits % 8 != 0)
        return {{integer(static_cast<uint32_t>(std::min<uint64_t>(type.count * type.element().bits, 64)))}};
    if (type.count >= 8 && type.element().bits < 32)
        for (uint64_t offset = 0; offset < type.bytes; offset += 4) words.push_back({kInt, offset});
    return words;
}

std::string scope_suffix(const ir::Instruction& in) {
    if (in.scope == "cluster") throw Unknown("an atomic of a cluster");
    return in.scope == "block" || in.scope == "singlethread" ? ".cta" : in.scope == "device" ? ".gpu" : ".sys";
}

// Of an atomic instruction. A compare-and-swap names a weaker ordering for failure after its own.
std::string ordering_suffix(const ir::Instruction& in) {
    const bool releases = in.flags.has("release") || in.flags.has("acq_rel") || in.flags.has("seq_cst"),
               acquires = in.flags.has("acquire") || in.flags.has("acq_rel") || in.flags.has("seq_cst");
    if (acquires && in.opcode != "store") return releases && in.opcode != "load" ? ".acq_rel" : ".acquire";
    return releases ? ".release" : ".relaxed";
}

}  // namespace

Translator::Access Translator::access_of(In in) {
    const ir::Value& pointer = in.operands.at(in.opcode == "store" ? 1 : 0);
    Access access{scalar_of(pointer), in.flags.align};
    const Space space = access.pointer.space;
    if (space == Space::Const && in.opcode != "load") access.pointer = code_.settled(access.pointer);
    if (space == Space::Local || space == Space::Const || space == Space::Param) return access;
    if (in.flags.has("volatile")) access.qualifiers = ".volatile";
    if (in.flags.has("atomic")) access.qualifiers = ordering_suffix(in) + scope_suffix(in);
    access.read_only = space == Space::Global && access.qualifiers.empty() && in.flags.has("!invariant.load");
    return access;
}

Parts Translator::read(const Access& from, const Fields& fields, bool as_vectors) {
    Parts parts;
    while (parts.size() < fields.size()) {
        const Field& field = fields[parts.size()];
        if (const Fields pieces = pieces_of(field, from.align); !pieces.empty()) {
            parts.push_back(code_.repacked(read(from, pieces, false), {field}).front());
            continue;
        }
        Parts targets(as_vectors ? vector_length(fields, parts.size(), from.align) : 1);
        for (Operand& target : targets) parts.push_back(target = code_.fresh(field.type));
        code_.compute(
            from.qualifiers.empty() ? targets : Parts{},
            fmt::format("ld{}{}{}{}.{} {}, {};", from.qualifiers, suffix_of(from.pointer.space),
                        from.read_only ? ".nc" : "", targets.size() == 1 ? "" : fmt::format(".v{}", targets.size()),
                        field.type.name_in_memory(), braced(targets),
                        code_.address(from.pointer.plus(static_cast<int64_t>(field.offset)))));
    }
    return parts;
}

void Translator::write(const Access& to, const Fields& fields, const Parts& parts, bool as_vectors) {
    for (size_t done = 0; done < fields.size();) {
        const Field& field = fields[done];
        if (const Fields pieces = pieces_of(field, to.align); !pieces.empty()) {
            write(to, pieces, code_.repacked({parts.at(done++)}, pieces), false);
            continue;
        }
        Parts sources(as_vectors ? vector_length(fields, done, to.align) : 1);
        for (Operand& source : sources) source = code_.in_register(code_.reinterpreted(parts.at(done++), field.type));
        code_.run("st{}{}{}.{} {}, {}", to.qualifiers, suffix_of(to.pointer.space),
                  sources.size() == 1 ? "" : fmt::format(".v{}", sources.size()), field.type.name_in_memory(),
                  code_.address(to.pointer.plus(static_cast<int64_t>(field.offset))), braced(sources));
    }
}

Parts Translator::load(In in) {
    if (const Variable* variable = variable_at(in.operands[0])) {
        if (const Scalar own{in.type->kind, in.type->bits}; in.type != facts_.definition_of(in.operands[0])->subject)
            return {code_.make(own, fmt::format("mov.b{}", own.bits), variable->registers)};
        if (variable->assigned_once && variable->assigned) return variable->registers;
        Parts copies;
        for (const Operand& each : variable->registers) copies.push_back(code_.apply("mov", 'u', {each}));
        return copies;
    }
    // Of a vector that is wanted for one element, nvcc loads only that.
    if (const std::optional<size_t> index = optimised_ ? facts_.only_element_used(in) : std::nullopt) {
        Parts parts = parts_of({.type = in.type});
        parts.at(*index) = read(access_of(in), {fields_of(*in.type).at(*index)}, false).front();
        return parts;
    }
    if (const auto wide = wide_.find(&in); wide == wide_.end()) {
        const Fields fields = fields_of(*in.type), words = words_of(*in.type);
        values_[in.result] = words.empty() ? read(access_of(in), fields, !in.type->is_aggregate())
                                           : code_.repacked(read(access_of(in), words, true), fields);
    } else if (const WideAccess& all = *wide->second; all.leader == &in) {
        Access from = access_of(in);
        from.pointer = from.pointer.plus(all.shift);
        from.align = 16;
        const Parts parts = read(from, all.fields(), true);
        for (size_t i = 0; i < parts.size(); ++i)
            if (const ir::Instruction* member = all.members[i])
                values_[member->result] = {code_.reinterpreted(parts[i], {member->type->kind, member->type->bits})};
    }
    Parts parts = values_.at(in.result);
    if (in.type->kind == Scalar::Kind::Pointer) parts[0] = code_.settled(parts[0], facts_.space_of(in.result));
    return parts;
}

Parts Translator::store(In in) {
    const ir::Type& type = *in.operands[0].type;
    Parts parts = parts_of(in.operands[0]);
    if (Variable* variable = variable_at(in.operands[1])) {
        for (size_t i = 0; i < parts.size(); ++i) code_.assign(variable->registers.at(i), parts[i]);
        variable->assigned = true;
    } else if (const auto wide = wide_.find(&in); wide == wide_.end()) {
        const Fields words = words_of(type);
        write(access_of(in), words.empty() ? fields_of(type) : words,
              words.empty() ? parts : code_.repacked(parts, words), !type.is_aggregate());
    } else if (const WideAccess& all = *wide->second; all.leader == &in) {
        Access to = access_of(in);
        to.pointer = to.pointer.plus(all.shift);
        to.align = 16;
        parts.clear();
        for (const ir::Instruction* member : all.members) parts.push_back(scalar_of(member->operands[0]));
        write(to, all.fields(), parts, true);
    }
    return {};
}

Parts Translator::atomic(In in) {
    static const std::map<std::string_view, std::pair<std::string_view, char>> operations = {
        {"xchg", {"exch", 'b'}},     {"add", {"add", 'u'}},      {"sub", {"add", 'u'}},  {"and", {"and", 'b'}},
        {"or", {"or", 'b'}},         {"xor", {"xor", 'b'}},      {"min", {"min", 's'}},  {"max", {"max", 's'}},
        {"umin", {"min", 'u'}},      {"umax", {"max", 'u'}},     {"fadd", {"add", 'f'}}, {"fsub", {"add", 'f'}},
        {"uinc_wrap", {"inc", 'u'}}, {"udec_wrap", {"dec", 'u'}}};
    if (in.opcode == "fence") {
        code_.run("fence{}{}", in.flags.has("seq_cst") ? ".sc" : ".acq_rel", scope_suffix(in));
        return {};
    }
    Operand pointer = scalar_of(in.operands[0]);
    if (pointer.space != Space::Global && pointer.space != Space::Shared) pointer = code_.settled(pointer);
    const std::string ordering = ordering_suffix(in), scope = scope_suffix(in);
    const std::string start =
        "atom" + (ordering == ".relaxed" ? "" : ordering) + (scope == ".gpu" ? "" : scope) + suffix_of(pointer.space);
    Operand value = code_.settled(scalar_of(in.operands[1]));
    const Operand old = code_.fresh(value.type);
    const uint32_t bits = in.operands[1].type->bits;
    if (in.opcode == "cmpxchg" && bits >= 16 && bits <= 64) {
        code_.run("{}.cas.b{} {}, {}, {}, {}", start, bits, old, code_.address(pointer), value,
                  code_.settled(scalar_of(in.operands[2])));
        return {old, code_.compare("eq", 's', old, value)};
    }
    const std::string_view name = in.flags.words.at(in.flags.words[0] == "volatile" ? 1 : 0);
    if (!operations.contains(name) || (bits != 32 && bits != 64) || (bits == 64 && name.ends_with("wrap")))
        throw Unknown(
            fmt::format("an atomic {} of {}", in.opcode == "cmpxchg" ? "swap" : name, in.operands[1].type->spelling));
    if (name.ends_with("sub")) value = code_.apply("neg", 's', {value});
    const auto& [operation, letter] = operations.at(name);
    code_.run("{}.{}.{}{} {}, {}, {}", start, operation, letter, bits, old, code_.address(pointer), value);
    return {old};
}

}  // namespace wb::compile::backend
