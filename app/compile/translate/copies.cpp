// memcpy, memmove and memset, which also stand for the assignment of a struct and for an initialiser.
#include <algorithm>
#include <bit>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {
namespace {

constexpr uint64_t kLongestUnrolled = 256;  // bytes

// The members of the type, if it is known, and whatever lies between them in the widest pieces that are aligned.
Fields fields_to_copy(uint64_t bytes, uint64_t align, const ir::Type* type) {
    std::map<uint64_t, Scalar> members;
    if (type != nullptr && type->bytes <= kLongestUnrolled)
        for (const Field& field : fields_of(*type))
            if (std::has_single_bit(field.type.bits) && field.type.bits >= 8) members[field.offset] = field.type;
    Fields fields;
    for (uint64_t at = 0; at < bytes; at += fields.back().type.bytes()) {
        const auto next = members.lower_bound(at);
        const uint64_t room = std::min({align_after(align, at), std::bit_floor(bytes - at), uint64_t{8}});
        if (next != members.end() && next->first == at && next->second.bytes() <= room) {
            fields.push_back({next->second, at});
            continue;
        }
        const uint64_t gap = next != members.end() && next->first > at ? std::bit_floor(next->first - at) : room;
        fields.push_back({integer(8 * static_cast<uint32_t>(std::min({room, gap, uint64_t{4}}))), at});
    }
    // Members of several types, and narrow ones, go as words where vectors can move those.
    const bool is_mixed = std::ranges::any_of(fields, [&](const Field& field) { return field.type != fields[0].type; });
    const bool is_narrow = !fields.empty() && uint64_t{4} * fields[0].type.bytes() < std::min<uint64_t>(align, bytes);
    return type != nullptr && align >= 8 && (is_mixed || is_narrow) ? fields_to_copy(bytes, align, nullptr) : fields;
}

}  // namespace

void Translator::copy(const Access& to, const Access& from, uint64_t bytes, const ir::Type* type) {
    const Fields fields = fields_to_copy(bytes, std::min(to.align, from.align), type);
    write(to, fields, read(from, fields, true), true);
}

void Translator::copy_or_fill(In in) {
    const ir::Value &target = in.operands[0], &source = in.operands[1], &length = in.operands[2];
    const bool fills = source.type->kind == Scalar::Kind::Integer;
    const auto access = [&](const ir::Value& pointer) {
        Access made{scalar_of(pointer), std::max<uint64_t>(pointer.flags.align, 1)};
        if (made.pointer.space == Space::Const && &pointer == &target) made.pointer = code_.settled(made.pointer);
        return made;
    };
    const auto bytes = static_cast<uint64_t>(length.integer());
    const ir::Type* type = facts_.type_at(target, bytes);
    // A local array's first values are part of the code, and no read of global memory.
    const auto [base, offset] = facts_.base_and_offset(source);
    const ir::Variable* table = base->kind == ir::Value::Kind::Global ? symbols_.variable(base->name) : nullptr;
    if (table != nullptr && table->name.starts_with("__const.") && length.is_number() && bytes <= 16 * kLongestUnrolled)
        if (const Image image(table->initial); image.pointers.empty()) {
            const Access to = access(target);
            const Fields fields = fields_to_copy(bytes, to.align, type);
            Parts parts;
            for (const Field& field : fields)
                parts.push_back(
                    literal(field.type, image.read(static_cast<uint64_t>(offset) + field.offset, field.type.bytes())));
            return write(to, fields, parts, true);
        }
    if (!length.is_number() || bytes > kLongestUnrolled) return copy_in_loop(in, access(target), access(source));
    if (!fills)
        return copy(access(target), access(source), bytes, type != nullptr ? type : facts_.type_at(source, bytes));
    const Access to = access(target);
    const Fields fields = fields_to_copy(bytes, to.align, type);
    Parts parts;
    for (const Field& field : fields) parts.push_back(repeated(scalar_of(source), field.type.bits));
    write(to, fields, parts, true);
}

Operand Translator::repeated(const Operand& byte, uint32_t bits) {
    constexpr uint64_t kOnes = UINT64_MAX / 255;
    if (byte.literal) return literal(integer(bits), *byte.literal * kOnes);
    return code_.apply("mul.lo", 's', {code_.resized(byte, bits), literal(integer(bits), kOnes)});
}

// For a memset, `from` holds the byte.
void Translator::copy_in_loop(In in, const Access& to, const Access& from) {
    const bool fills = !from.pointer.type.is_pointer();
    const Operand length = code_.resized(scalar_of(in.operands[2]), 64), done = code_.fresh(kLong);
    // A piece as wide as a struct's alignment is never all padding.
    const uint64_t align = std::min({to.align, fills ? to.align : from.align, uint64_t{16}});
    const uint64_t bytes = length.literal ? align_after(align, *length.literal) : 1;
    const Operand size = literal(kLong, bytes);
    const Fields unit =
        bytes == 16 ? Fields{{kLong, 0}, {kLong, 8}} : Fields{{integer(8 * static_cast<uint32_t>(bytes))}};
    const Operand backward = in.callee.name.starts_with("llvm.memmove")
                                 ? code_.compare("gt", 'u', code_.settled(to.pointer), code_.settled(from.pointer))
                                 : number(kPredicate, 0);
    const std::string again = code_.new_label(), end = code_.new_label();
    code_.assign(done, number(kLong, 0));
    code_.label(again);
    code_.run("@{} bra {}", code_.compare("ge", 'u', done, length), end);
    const Operand next = code_.apply("add", 's', {done, size}),
                  offset = code_.choose(backward, code_.apply("sub", 's', {length, next}), done);
    const auto moved = [&](const Access& start) {
        const Operand base = code_.settled(start.pointer, start.pointer.space);
        Access further{code_.apply("add", 's', {base, code_.resized(offset, base.type.bits)}), bytes};
        further.pointer.space = base.space;
        return further;
    };
    write(moved(to), unit,
          fills ? Parts(unit.size(), repeated(from.pointer, unit[0].type.bits)) : read(moved(from), unit, true), true);
    code_.assign(done, next);
    code_.run("bra.uni {}", again);
    code_.label(end);
}

}  // namespace wb::compile::backend
