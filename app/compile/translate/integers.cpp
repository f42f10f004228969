// Integer arithmetic and comparisons, and LLVM's intrinsics for integers.
#include <algorithm>

#include "compile/translate/translator.hpp"
#include "compile/translate/wide_integers.hpp"

namespace wb::compile::backend {

// Of a number of 64 bits whose lower word is plainly zero.
std::optional<Operand> Translator::upper_word(const ir::Value& value) {
    const int64_t bits = value.integer();
    if (value.is_number())
        return bits % (int64_t{1} << 32) == 0 ? std::optional(number(kInt, bits >> 32)) : std::nullopt;
    const ir::Instruction* in = facts_.definition_of(value);
    if (in == nullptr || (in->opcode != "shl" && in->opcode != "add" && in->opcode != "mul")) return std::nullopt;
    const ir::Value &first = in->operands[0], &second = in->operands[1];
    const auto lower_word = [&] { return code_.resized(scalar_of(first), 32); };
    if (in->opcode == "shl")
        return second.integer() >= 32 ? std::optional(code_.shift("shl", 'b', lower_word(), second.integer() - 32))
                                      : std::nullopt;
    const std::optional<Operand> b = second.is_number() ? upper_word(second) : std::nullopt;
    const std::optional<Operand> a = !b ? std::nullopt : in->opcode == "mul" ? lower_word() : upper_word(first);
    return a && b ? std::optional(integer_step(in->opcode, *a, *b)) : std::nullopt;
}

Parts Translator::integer_arithmetic(In in) {
    if (in.type->bits > 64)
        return WideIntegers(code_).arithmetic(in.opcode, parts_of(in.operands[0]), parts_of(in.operands[1]));
    // An int that is cut from a size_t and widened again has become shifts or a mask, which the advice could not read.
    if (const int64_t constant = in.operands[1].integer(); optimised_ && in.type->bits == 64) {
        if (in.opcode == "and" && constant == UINT32_MAX)
            return {code_.resized(code_.resized(scalar_of(in.operands[0]), 32), 64)};
        if (const std::optional<Operand> word =
                in.opcode == "ashr" && constant > 0 && constant <= 32 ? upper_word(in.operands[0]) : std::nullopt)
            return {code_.shift("shl", 'b', code_.resized(*word, 64, true), 32 - constant)};
    }
    // The optimiser writes a sum so when it has no carries. The checks know the setting of a bit field by its `or`.
    const auto keeps_other_fields = [&](const ir::Value& value) {
        const ir::Instruction* mask = facts_.definition_of(value);
        const ir::Instruction* word =
            mask != nullptr && mask->opcode == "and" ? facts_.definition_of(mask->operands[0]) : nullptr;
        return word != nullptr && word->opcode == "load";
    };
    const std::string_view opcode =
        in.flags.has("disjoint") && std::ranges::none_of(in.operands, keeps_other_fields) ? "add" : in.opcode;
    if (optimised_ && opcode == "add" && (in.type->bits == 32 || in.type->bits == 64))
        for (size_t i = 0; i < 2; ++i)
            if (const ir::Instruction* product = facts_.definition_of(in.operands[i]);
                product != nullptr && product->opcode == "mul" && facts_.users_of(product->result).size() == 1 &&
                facts_.block_of(*product) == facts_.block_of(in))
                return {code_.apply(
                    "mad.lo", 's',
                    {scalar_of(product->operands[0]), scalar_of(product->operands[1]), scalar_of(in.operands[1 - i])})};
    return each_element(in, [&](const Parts& x) { return integer_step(opcode, x[0], x[1]); });
}

Operand Translator::integer_step(std::string_view opcode, const Operand& a, const Operand& b) {
    if (opcode == "xor" && b.literal == number(b.type, -1).literal) return code_.apply("not", 'b', {a});
    if (opcode == "and" || opcode == "or" || opcode == "xor") return code_.apply(opcode, 'b', {a, b});
    const bool is_signed = opcode == "sdiv" || opcode == "srem" || opcode == "ashr";
    if (a.type.is_predicate())
        return code_.resized(integer_step(opcode, code_.resized(a, 16, is_signed), code_.resized(b, 16, is_signed)), 1);
    if (opcode == "add" || opcode == "sub") return code_.apply(opcode, 's', {a, b});
    if (opcode == "mul") return code_.apply("mul.lo", 's', {a, b});
    if (opcode == "shl") return code_.apply("shl", 'b', {a, code_.resized(b, 32)});
    const char letter = is_signed ? 's' : 'u';
    if (opcode.ends_with("shr"))
        return code_.apply("shr", letter, {code_.extended(a, is_signed), code_.resized(b, 32)});
    // ptxas refuses a literal divisor of zero.
    const Operand divisor = b.literal == 0U ? code_.in_register(b) : code_.extended(b, is_signed);
    return code_.apply(opcode.substr(1), letter, {code_.extended(a, is_signed), divisor});
}

Parts Translator::integer_comparison(In in) {
    const std::string_view predicate = in.flags.words.at(in.flags.has("samesign") ? 1 : 0);
    const std::string_view relation = predicate.substr(predicate.size() - 2);
    const char letter = predicate.starts_with('u') ? 'u' : 's';
    if (in.operands[0].type->bits > 64)
        return {WideIntegers(code_).compare(relation, letter, parts_of(in.operands[0]), parts_of(in.operands[1]))};
    return each_element(in, [&](const Parts& x) {
        const Space space = x[0].space == x[1].space ? x[0].space : Space::Generic;
        return code_.compare(relation, letter, code_.settled(x[0], space), code_.settled(x[1], space));
    });
}

// `name` is one of sadd, uadd, ssub, usub, smul and umul.
Operand Translator::overflows(const std::string& name, const Operand& a, const Operand& b, const Operand& result) {
    const char letter = name[0];
    if (name.ends_with("mul")) {
        WideIntegers wide(code_);
        const auto widened = [&](const Operand& value) {
            const Operand low = code_.resized(value, 64, letter == 's');
            return Parts{low, letter == 's' ? code_.shift("shr", 's', low, 63) : number(kLong, 0)};
        };
        return wide.compare("ne", letter, wide.arithmetic("mul", widened(a), widened(b)), widened(result));
    }
    const Operand wrapped = code_.compare(name.ends_with("add") ? "lt" : "gt", letter, result, a);
    return letter == 'u' ? wrapped : code_.apply("xor", 'b', {wrapped, code_.compare("lt", 's', b, number(b.type, 0))});
}

Operand Translator::bit_intrinsic(const std::string& name, const Parts& x) {
    const Scalar type = x[0].type, room = type.bits > 32 ? kLong : kInt;
    const uint32_t spare = room.bits - type.bits;
    const Operand value = code_.resized(x[0], room.bits), width = number(type, type.bits);
    const auto count = [&](const std::string& opcode, const Operand& of) {
        return code_.make(kInt, opcode + "." + room.name(), {of});
    };
    if (name == "ctpop") return code_.resized(count("popc", value), type.bits);
    if (name == "ctlz")
        return code_.resized(code_.apply("sub", 's', {count("clz", value), number(kInt, spare)}), type.bits);
    if (name == "cttz")
        return code_.resized(
            code_.apply("min", 'u', {count("clz", code_.apply("brev", 'b', {value})), number(kInt, type.bits)}),
            type.bits);
    if (name == "bitreverse")
        return code_.resized(code_.shift("shr", 'u', code_.apply("brev", 'b', {value}), spare), type.bits);
    if (name == "bswap") {
        Parts bytes = code_.repacked({x[0]}, Fields(type.bytes(), {integer(8)}));
        std::ranges::reverse(bytes);
        return code_.repacked(bytes, {{type}}).front();
    }
    if (type == kInt) return code_.apply(name == "fshl" ? "shf.l.wrap" : "shf.r.wrap", 'b', {x[1], x[0], x[2]});
    const Operand by = integer_step("urem", x[2], width), rest = integer_step("sub", width, by);
    return integer_step("or", integer_step("shl", x[0], name == "fshl" ? by : rest),
                        integer_step("lshr", x[1], name == "fshl" ? rest : by));
}

std::optional<Parts> Translator::integer_intrinsic(In in, const std::string& name) {
    const char letter = name[0];
    const std::string operation = name.substr(1, 3);
    if (name.ends_with(".with.overflow") && in.operands[0].type->kind == Scalar::Kind::Integer &&
        in.operands[0].type->bits <= 64) {
        const Operand a = scalar_of(in.operands[0]), b = scalar_of(in.operands[1]),
                      result = integer_step(operation, a, b);
        return Parts{result, overflows(name.substr(0, 4), a, b, result)};
    }
    if (in.type->bits > 64 && (name == "abs" || operation == "min" || operation == "max")) {
        WideIntegers wide(code_);
        const Parts a = parts_of(in.operands[0]);
        const Parts b = name == "abs" ? wide.arithmetic("sub", parts_of({ir::Value::Kind::Zero, in.type}), a)
                                      : parts_of(in.operands[1]);
        return wide.choose(wide.compare(operation == "min" ? "lt" : "gt", letter == 'u' ? 'u' : 's', a, b), a, b);
    }
    if (name == "abs")
        return each_element(in, [&](const Parts& x) { return code_.apply("abs", 's', {code_.extended(x[0], true)}); });
    if (name == "smin" || name == "umin" || name == "smax" || name == "umax")
        return each_element(in, [&](const Parts& x) {
            const auto whole = [&](size_t i) { return code_.resized(x[i], x[i].type.register_bits(), letter == 's'); };
            return code_.resized(code_.apply(operation, letter, {whole(0), whole(1)}), x[0].type.bits);
        });
    if (name == "scmp" || name == "ucmp")
        return each_element(in, [&](const Parts& x) {
            const auto is = [&](const char* relation) {
                return code_.resized(code_.compare(relation, letter, x[0], x[1]), in.type->element().bits);
            };
            return code_.apply("sub", 's', {is("gt"), is("lt")});
        });
    if (name.ends_with(".sat") && (operation == "add" || operation == "sub"))
        return each_element(in, [&](const Parts& x) {
            const Scalar type = x[0].type;
            const Operand result = integer_step(operation, x[0], x[1]);
            const Operand limit = letter == 'u' ? number(type, operation == "add" ? -1 : 0)
                                                : integer_step("xor", code_.shift("shr", 's', result, type.bits - 1),
                                                               literal(type, uint64_t{1} << (type.bits - 1)));
            return code_.choose(overflows(name.substr(0, 4), x[0], x[1], result), limit, result);
        });
    for (const char* known : {"ctpop", "ctlz", "cttz", "bitreverse", "bswap", "fshl", "fshr"})
        if (name == known) return each_element(in, [&](const Parts& x) { return bit_intrinsic(name, x); });
    return std::nullopt;
}

}  // namespace wb::compile::backend
