#include "compile/translate/wide_integers.hpp"

#include <bit>

namespace wb::compile::backend {
namespace {

Operand word(int64_t value) { return number(kLong, value); }
Operand power_of_two(int exponent) { return literal(kDouble, static_cast<uint64_t>(1023 + exponent) << 52); }

}  // namespace

Parts WideIntegers::whole(const Parts& value, bool is_signed) {
    if (value.size() > 2) throw Unknown("integers wider than 128 bits");
    const Operand top = code_.resized(value.back(), 64, is_signed);
    if (value.size() == 2) return {value[0], top};
    return {top, is_signed ? code_.shift("shr", 's', top, 63) : word(0)};
}

Parts WideIntegers::choose(const Operand& condition, const Parts& yes, const Parts& no) {
    return {code_.choose(condition, yes[0], no[0]), code_.choose(condition, yes[1], no[1])};
}

Parts WideIntegers::negated_if(const Operand& condition, const Parts& value) {
    return choose(condition, compute("sub", {word(0), word(0)}, value), value);
}

Parts WideIntegers::arithmetic(std::string_view opcode, const Parts& a, const Parts& b) {
    const bool is_signed = opcode == "ashr" || opcode == "sdiv" || opcode == "srem";
    const Parts result = compute(opcode, whole(a, is_signed), whole(b, is_signed));
    return {result[0], code_.resized(result[1], a.back().type.bits)};
}

Parts WideIntegers::compute(std::string_view opcode, const Parts& a, const Parts& b) {
    if (opcode == "and" || opcode == "or" || opcode == "xor")
        return {code_.apply(opcode, 'b', {a[0], b[0]}), code_.apply(opcode, 'b', {a[1], b[1]})};
    if (opcode == "add" || opcode == "sub") {
        const Operand low = code_.apply(opcode, 's', {a[0], b[0]});
        const Operand carry = code_.resized(code_.compare("lt", 'u', opcode == "add" ? low : a[0], b[0]), 64);
        return {low, code_.apply(opcode, 's', {code_.apply(opcode, 's', {a[1], b[1]}), carry})};
    }
    if (opcode == "mul") {
        const Operand high = code_.apply("mad.lo", 's', {a[0], b[1], code_.apply("mul.hi", 'u', {a[0], b[0]})});
        return {code_.apply("mul.lo", 's', {a[0], b[0]}), code_.apply("mad.lo", 's', {a[1], b[0], high})};
    }
    if (opcode == "udiv" || opcode == "urem") return divided(a, b, opcode == "urem");
    if (opcode != "sdiv" && opcode != "srem") return shifted(opcode, a, code_.resized(b[0], 32));
    const Operand a_below = code_.compare("lt", 's', a[1], word(0)), b_below = code_.compare("lt", 's', b[1], word(0));
    return negated_if(opcode == "srem" ? a_below : code_.apply("xor", 'b', {a_below, b_below}),
                      divided(negated_if(a_below, a), negated_if(b_below, b), opcode == "srem"));
}

// PTX shifts everything out for an amount of 64 or more, as which a negative one counts too.
Parts WideIntegers::shifted(std::string_view opcode, const Parts& value, const Operand& by) {
    const bool left = opcode == "shl";
    const auto onward = [&](const Operand& part, const Operand& amount, bool with_sign) {
        return code_.apply(left ? "shl" : "shr", left ? 'b' : with_sign ? 's' : 'u', {part, amount});
    };
    const Operand &giving = value[left ? 0 : 1], &taking = value[left ? 1 : 0], size = number(kInt, 64);
    const Operand spill =
        code_.apply(left ? "shr" : "shl", left ? 'u' : 'b', {giving, code_.apply("sub", 's', {size, by})});
    const Operand taken =
        code_.choose(code_.compare("lt", 'u', by, size), code_.apply("or", 'b', {onward(taking, by, false), spill}),
                     onward(giving, code_.apply("sub", 's', {by, size}), opcode == "ashr"));
    const Operand given = onward(giving, by, opcode == "ashr");
    return left ? Parts{given, taken} : Parts{taken, given};
}

// Long division, one bit in each trip. The quotient fills the dividend's words as they are shifted out.
Parts WideIntegers::divided(const Parts& a, const Parts& b, bool wants_remainder) {
    Parts quotient = {code_.fresh(kLong), code_.fresh(kLong)}, rest = {code_.fresh(kLong), code_.fresh(kLong)};
    const auto assign = [&](const Parts& to, const Parts& from) {
        for (size_t i = 0; i < 2; ++i) code_.assign(to[i], from[i]);
    };
    const Operand trips = code_.fresh(kInt);
    assign(quotient, a);
    assign(rest, {word(0), word(0)});
    code_.assign(trips, number(kInt, 128));
    const std::string again = code_.new_label();
    code_.label(again);
    const auto doubled = [&](const Parts& value, const Operand& bit) {
        return compute("or", compute("add", value, value), {bit, word(0)});
    };
    const Parts tried = doubled(rest, code_.shift("shr", 'u', quotient[1], 63));
    const Operand fits =
        code_.apply("or", 'b', {code_.compare("lt", 's', rest[1], word(0)), compare("ge", 'u', tried, b)});
    assign(quotient, doubled(quotient, code_.resized(fits, 64)));
    assign(rest, choose(fits, compute("sub", tried, b), tried));
    code_.assign(trips, code_.apply("sub", 's', {trips, number(kInt, 1)}));
    code_.run("@{} bra {}", code_.compare("ne", 's', trips, number(kInt, 0)), again);
    return wants_remainder ? rest : quotient;
}

Operand WideIntegers::compare(std::string_view relation, char letter, const Parts& a, const Parts& b) {
    const Parts x = whole(a, letter == 's'), y = whole(b, letter == 's');
    return code_.choose(code_.compare("eq", 's', x[1], y[1]), code_.compare(relation, 'u', x[0], y[0]),
                        code_.compare(relation, letter, x[1], y[1]));
}

// The top 64 bits are converted, with the lowest set if any below them is, so that it is rounded once.
Operand WideIntegers::to_real(const Parts& value, Scalar type) {
    const Operand by = code_.apply("sub", 's', {number(kInt, 64), code_.make(kInt, "clz.b64", {value[1]})});
    const Operand top = shifted("lshr", value, by)[0];
    const Operand lost = code_.resized(compare("ne", 'u', shifted("shl", {top, word(0)}, by), value), 64);
    const Operand real =
        code_.make(type, fmt::format("cvt.rn.{}.u64", type.name()), {code_.apply("or", 'b', {top, lost})});
    const Operand exponent = code_.shift("shl", 'b', code_.resized(by, type.bits), type == kFloat ? 23 : 52);
    return code_.reinterpreted(code_.apply("add", 's', {code_.reinterpreted(real, exponent.type), exponent}), type);
}

Parts WideIntegers::from_real(const Operand& value) {
    const Operand size = code_.apply("abs", 'f', {value});
    const Operand high =
        code_.make(kDouble, "cvt.rzi.f64.f64", {code_.apply("mul.rn", 'f', {size, power_of_two(-64)})});
    const Operand low = code_.apply("sub.rn", 'f', {size, code_.apply("mul.rn", 'f', {high, power_of_two(64)})});
    return negated_if(code_.compare("lt", 'f', value, literal(kDouble, 0)),
                      {code_.make(kLong, "cvt.rzi.u64.f64", {low}), code_.make(kLong, "cvt.rzi.u64.f64", {high})});
}

Parts WideIntegers::cast(std::string_view opcode, const Parts& value, const ir::Type& to) {
    const Fields fields = fields_of(to);
    if (opcode == "trunc" || opcode == "zext") return code_.repacked(value, fields);
    if (opcode == "sext" && fields.size() == 2) return code_.repacked(whole(value, true), fields);
    if (opcode.starts_with("fpto") && fields.size() == 2)
        return code_.repacked(from_real(code_.converted_real(value[0], kDouble)), fields);
    const Scalar type = fields.front().type;
    if (!opcode.ends_with("itofp") || type.is_narrow_real())
        throw Unknown(std::string(opcode) + " of integers wider than 64 bits");
    if (opcode == "uitofp") return {to_real(whole(value, false), type)};
    const Parts all = whole(value, true);
    const Operand below = code_.compare("lt", 's', all[1], word(0)), size = to_real(negated_if(below, all), type);
    return {code_.choose(below, code_.apply("neg", 'f', {size}), size)};
}

}  // namespace wb::compile::backend
