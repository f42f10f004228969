// Instructions that choose, rearrange or convert values.
#include "compile/translate/translator.hpp"
#include "compile/translate/wide_integers.hpp"

namespace wb::compile::backend {

Parts Translator::select(In in) {
    const Parts condition = parts_of(in.operands[0]), yes = parts_of(in.operands[1]), no = parts_of(in.operands[2]);
    const Space space = facts_.space_of(in.result);
    Parts chosen;
    for (size_t i = 0; i < yes.size(); ++i) {
        chosen.push_back(code_.choose(condition[i * condition.size() / yes.size()], code_.settled(yes[i], space),
                                      code_.settled(no[i], space)));
        chosen.back().space = space;
    }
    return chosen;
}

Parts Translator::aggregate(In in) {
    const ir::Type* type = in.operands[0].type;
    size_t first = 0;
    for (const uint64_t index : in.indices) {
        for (uint64_t i = 0; i < index; ++i) first += fields_of(type->member(i)).size();
        type = &type->member(index);
    }
    Parts parts = parts_of(in.operands[0]);
    const auto start = parts.begin() + static_cast<ptrdiff_t>(first);
    if (in.opcode == "extractvalue") return {start, start + std::ssize(fields_of(*type))};
    for (const Operand& part : parts_of(in.operands[1])) parts.at(first++) = code_.settled(part);
    return parts;
}

Parts Translator::vector(In in) {
    if (in.type->element().bits > 64) throw Unknown("a vector of integers wider than 64 bits");
    Parts parts = parts_of(in.operands[0]);
    if (in.opcode == "shufflevector") {
        for (const Operand& part : parts_of(in.operands[1])) parts.push_back(part);
        Parts picked;
        for (const Operand& index : parts_of(in.operands[2]))
            picked.push_back(parts.at(static_cast<size_t>(*index.literal)));
        return picked;
    }
    const Operand index = scalar_of(in.operands.back());
    const auto is_at = [&](size_t i) {
        return index.literal ? number(kPredicate, *index.literal == i ? 1 : 0)
                             : code_.compare("eq", 's', index, literal(index.type, i));
    };
    if (in.opcode == "extractelement") {
        for (size_t i = 1; i < parts.size(); ++i) parts[0] = code_.choose(is_at(i), parts[i], parts[0]);
        return {parts[0]};
    }
    const Operand inserted = code_.settled(scalar_of(in.operands[1]));
    for (size_t i = 0; i < parts.size(); ++i) parts[i] = code_.choose(is_at(i), inserted, parts[i]);
    return parts;
}

Parts Translator::cast(In in) {
    const ir::Value& source = in.operands[0];
    // A pointer's register and space say where it points, whatever its type does.
    if (in.opcode == "freeze" || in.opcode == "addrspacecast") return parts_of(source);
    if (in.opcode == "bitcast") return code_.repacked(parts_of(source), fields_of(*in.type));
    if (source.type->bits > 64 || in.type->bits > 64)
        return WideIntegers(code_).cast(in.opcode, parts_of(source), *in.type);
    return each_element(in, [&](const Parts& x) { return cast_scalar(in, x[0]); });
}

Operand Translator::cast_scalar(In in, const Operand& value) {
    const std::string_view opcode = in.opcode;
    const ir::Type &from = in.operands[0].type->element(), &type = in.type->element();
    const Scalar to{type.kind, type.bits};
    if (opcode == "trunc" || opcode == "zext" || opcode == "sext")
        return code_.resized(value, to.bits, opcode == "sext");
    if (opcode == "fptrunc" || opcode == "fpext") return code_.converted_real(value, to);
    if (opcode.starts_with("ptrto"))
        return code_.resized(code_.settled(value, space_numbered(from.address_space)), to.bits);
    if (opcode == "inttoptr") {
        const Space space = space_numbered(type.address_space);
        Operand pointer = code_.resized(value, pointer_into(space).bits).as(pointer_into(space));
        pointer.space = space;
        return code_.settled(pointer);
    }
    const char letter = opcode == "fptosi" || opcode == "sitofp" ? 's' : 'u';
    if (opcode.starts_with("fpto")) {
        const Operand real = value.type.is_narrow_real() ? code_.converted_real(value, kFloat) : value;
        const Scalar whole = to.bits > 32 ? kLong : kInt;
        return code_.resized(
            code_.make(whole, fmt::format("cvt.rzi.{}.{}", whole.name(letter), real.type.name()), {real}), to.bits);
    }
    const Operand whole = code_.resized(value, value.type.register_bits(), letter == 's');
    const Scalar real = to.is_narrow_real() ? kDouble : to;
    return code_.converted_real(
        code_.make(real, fmt::format("cvt.rn.{}.{}", real.name(), whole.type.name(letter)), {whole}), to);
}

}  // namespace wb::compile::backend
