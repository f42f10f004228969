// Inline assembly: the text as it is, with registers in place of its numbered operands.
#include <re2/re2.h>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {
namespace {

// The register that a constraint asks for. It need not be of the value's own type.
Scalar scalar_for(std::string_view constraint) {
    static const std::map<char, Scalar> scalars = {{'b', kPredicate}, {'c', integer(16)}, {'h', integer(16)},
                                                   {'r', kInt},       {'l', kLong},       {'N', kLong},
                                                   {'f', kFloat},     {'d', kDouble}};
    const size_t letter = constraint.find_first_not_of("=&");
    if (letter == std::string_view::npos || !scalars.contains(constraint[letter]))
        throw Unknown("the asm constraint " + std::string(constraint));
    return scalars.at(constraint[letter]);
}

std::string with_operands(std::string_view text, const Parts& operands, const std::string& unique) {
    static const RE2 placeholder(R"((?s)(.*?)\$(?:(\d+)|\{(\d*)(?::\w+)?\}|(.)))", RE2::Latin1);
    std::string filled;
    for (std::string before, plain, in_braces, sign;
         RE2::Consume(&text, placeholder, &before, &plain, &in_braces, &sign);) {
        const std::string index = plain + in_braces;
        filled += before;
        if (!sign.empty())
            filled += sign == "(" ? "{" : sign == ")" ? "}" : sign;
        else
            filled += index.empty() ? unique : operands.at(std::stoul(index)).text;
    }
    return filled + std::string(text);
}

}  // namespace

Parts Translator::assembly(In in) {
    const Fields fields = fields_of(*in.type);
    Parts operands;
    size_t inputs = 0;
    for (const std::string_view constraint : split(in.constraints, ',')) {
        if (constraint.empty() || constraint.starts_with('~')) continue;
        if (constraint.starts_with('=')) {
            operands.push_back(code_.fresh(scalar_for(constraint)));
            continue;
        }
        const ir::Value& argument = in.operands.at(inputs++);
        Parts value = parts_of(argument);
        if (value.at(0).type.is_pointer()) {
            const Space space = space_numbered(argument.type->address_space);
            value = {code_.settled(value[0], space).as(integer(pointer_into(space).bits))};
        }
        if (constraint == "n" || constraint == "i") {
            if (!value.at(0).literal) throw Unknown("an asm constant that is computed");
            operands.push_back(value[0]);
        } else if (std::isdigit(static_cast<unsigned char>(constraint[0])) != 0) {
            const Operand tied = operands.at(std::stoul(std::string(constraint)));
            code_.assign(tied, code_.repacked(value, {{tied.type}}).front());
            operands.push_back(tied);
        } else {
            operands.push_back(code_.in_register(code_.repacked(value, {{scalar_for(constraint)}}).front()));
        }
    }
    code_.verbatim(with_operands(in.assembly, operands, code_.new_label().substr(1)));
    Parts results;
    for (uint64_t i = 0; !fields.empty() && i < (in.type->is_aggregate() ? in.type->count : 1); ++i)
        for (const Operand& part : code_.repacked({operands.at(static_cast<size_t>(i))},
                                                  fields_of(in.type->is_aggregate() ? in.type->member(i) : *in.type)))
            results.push_back(part);
    return results;
}

}  // namespace wb::compile::backend
