// Code's steps on single operands.
#include "compile/translate/code.hpp"

namespace wb::compile::backend {

Operand Code::apply(std::string_view opcode, char letter, const Parts& sources) {
    const Scalar type = sources.front().type;
    Parts operands = sources;
    if (type.is_predicate())
        for (Operand& each : operands) each = in_register(each);
    return make(type, fmt::format("{}.{}", opcode, type.name(letter)), operands);
}

Operand Code::compare(std::string_view relation, char letter, const Operand& a, const Operand& b) {
    if (a.type.is_predicate())
        return compare(relation, letter, resized(a, 16, letter == 's'), resized(b, 16, letter == 's'));
    // Equality needs only that both are extended alike.
    const bool is_signed = letter == 's' && relation != "eq" && relation != "ne";
    return make(kPredicate, fmt::format("setp.{}.{}", relation, a.type.name(letter)),
                {extended(a, is_signed), extended(b, is_signed)});
}

Operand Code::choose(const Operand& condition, const Operand& yes, const Operand& no) {
    if (condition.literal) return *condition.literal != 0 ? yes : no;
    if (!yes.type.is_predicate()) return make(yes.type, "selp." + yes.type.name(), {yes, no, condition});
    if (no.literal == 0U) return apply("and", 'b', {condition, yes});
    if (yes.literal == 1U) return apply("or", 'b', {condition, no});
    return apply("or", 'b',
                 {apply("and", 'b', {condition, yes}), apply("and", 'b', {apply("not", 'b', {condition}), no})});
}

Operand Code::shift(std::string_view opcode, char letter, const Operand& value, int64_t by) {
    if (by == 0) return value;
    return apply(opcode, letter, {opcode == "shr" ? extended(value, letter == 's') : value, number(kInt, by)});
}

void Code::assign(const Operand& target, const Operand& source) {
    const Operand value = settled(source, target.space);
    if (value.text != target.text) run("mov.{} {}, {}", target.type.name('u'), target, value);
}

Operand Code::in_register(const Operand& value) {
    return value.is_register() ? value : make(value.type, "mov." + value.type.name('u'), {value});
}

Operand Code::extended(const Operand& value, bool is_signed) {
    const uint32_t bits = value.type.bits, room = value.type.register_bits();
    if (bits == room) return value;
    const Scalar whole = integer(room);
    if (value.literal) {
        const uint64_t sign = is_signed ? uint64_t{1} << (bits - 1) : 0;
        return literal(whole, (*value.literal ^ sign) - sign).as(value.type);
    }
    if (!is_signed) return apply("and", 'b', {value, literal(whole, (uint64_t{1} << bits) - 1)});
    return shift("shr", 's', shift("shl", 'b', value.as(whole), room - bits), room - bits).as(value.type);
}

Operand Code::resized(const Operand& value, uint32_t bits, bool is_signed) {
    const Scalar from = value.type, to = integer(bits);
    const char letter = is_signed ? 's' : 'u';
    if (from.bits == bits) return value.as(to);
    if (value.literal) {
        const uint64_t sign = uint64_t{1} << (from.bits - 1), own = *value.literal & (sign | (sign - 1));
        return literal(to, is_signed ? (own ^ sign) - sign : own);
    }
    if (from.is_predicate()) return choose(value, number(to, is_signed ? -1 : 1), number(to, 0));
    if (to.is_predicate()) {
        const Scalar whole = integer(from.register_bits());
        return compare("ne", 's', apply("and", 'b', {value.as(whole), number(whole, 1)}), number(whole, 0));
    }
    if (from.bits == 8 && bits > 8) return make(to, fmt::format("cvt.{}.{}8", to.name(letter), letter), {value});
    const Operand source = bits > from.bits ? extended(value, is_signed) : value;
    if (from.register_bits() == to.register_bits()) return source.as(to);
    return make(to, fmt::format("cvt.{}.{}", to.name(letter), from.name(letter)), {source});
}

Operand Code::reinterpreted(const Operand& value, Scalar type) {
    const Operand source = settled(value);
    if (source.literal) return literal(type, *source.literal);
    if (source.type.name() == type.name()) return source.as(type);
    return make(type, fmt::format("mov.b{}", type.bits), {source});
}

Parts Code::repacked(const Parts& parts, const Fields& fields) {
    Parts made;
    size_t next = 0;
    uint32_t taken = 0;  // of the bits of the next part
    for (const Field& field : fields) {
        const Scalar whole = integer(field.type.bits);
        std::optional<Operand> gathered;
        for (uint32_t filled = 0; filled < whole.bits && next < parts.size();) {
            const Operand& part = parts[next];
            if (taken == 0 && filled == 0 && part.type.bits == whole.bits) {
                gathered = part;
                ++next;
                break;
            }
            const uint32_t count = std::min(part.type.bits - taken, whole.bits - filled);
            const Operand bits = shift("shr", 'u', reinterpreted(part, integer(part.type.bits)), taken);
            const Operand piece = shift("shl", 'b', resized(resized(bits, count), whole.bits), filled);
            gathered = gathered ? apply("or", 'b', {*gathered, piece}) : piece;
            filled += count;
            taken = (taken + count) % part.type.bits;
            if (taken == 0) ++next;
        }
        made.push_back(reinterpreted(gathered.value_or(number(whole, 0)), field.type));
    }
    return made;
}

Operand Code::converted_real(const Operand& value, Scalar type) {
    const auto name = [](Scalar real) {
        return real.kind == Scalar::Kind::BFloat ? "bf16" : fmt::format("f{}", real.bits);
    };
    if (value.type == type) return value;
    if (value.type.kind == Scalar::Kind::BFloat)
        return converted_real(repacked({number(integer(16), 0), value}, {{kFloat}}).front(), type);
    return make(type,
                fmt::format("cvt{}.{}.{}", type.bits < value.type.bits ? ".rn" : "", name(type), name(value.type)),
                {in_register(value)});
}

Operand Code::settled(const Operand& pointer, Space space) {
    if (!pointer.type.is_pointer()) return pointer;
    Operand at = pointer.as(pointer.type);
    const bool widens = at.type.bits == 32 && space != pointer.space;
    if (!at.literal && !at.is_register()) at = in_register(widens ? at.as(kPointer) : at);
    if (at.literal && pointer.space == Space::Generic) {
        at = literal(pointer_into(space), *at.literal + static_cast<uint64_t>(pointer.offset));
        at.space = space;
        return at;
    }
    const auto move_on = [&] {
        if (pointer.offset != 0) at = apply("add", 's', {at, number(at.type, pointer.offset)});
    };
    // nvcc adds a constant index after it has made the address generic, and the check of rows looks for it there.
    if (pointer.is_register() || space == pointer.space) move_on();
    if (space != pointer.space) {
        if (pointer.space != Space::Generic)
            at = make(kPointer, "cvta" + suffix_of(pointer.space) + ".u64", {resized(at, 64)});
        if (!pointer.is_register()) move_on();
        if (space != Space::Generic) at = make(kPointer, "cvta.to" + suffix_of(space) + ".u64", {at});
        at = resized(at, pointer_into(space).bits).as(pointer_into(space));
    }
    at.space = space;
    return at;
}

std::string Code::address(const Operand& pointer) {
    const bool fits = pointer.offset == static_cast<int32_t>(pointer.offset);
    if (pointer.literal || !fits) return fmt::format("[{}]", in_register(settled(pointer, pointer.space)));
    return pointer.offset == 0 ? fmt::format("[{}]", pointer) : fmt::format("[{}+{}]", pointer, pointer.offset);
}

}  // namespace wb::compile::backend
