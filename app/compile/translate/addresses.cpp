// The stack frame, and the arithmetic of addresses. The checks of a debug build read both, so they have nvcc's form.
#include <algorithm>
#include <bit>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {

Operand Translator::reserve(uint64_t bytes, uint64_t align) {
    const uint64_t offset = (frame_bytes_ + align - 1) / align * align;
    frame_bytes_ = offset + std::max<uint64_t>(bytes, 1);
    frame_align_ = std::max(frame_align_, align);
    Operand place = code_.make(kPointer, "add.u64", {{kPointer, optimised_ ? "%SPL" : "%SP"}, literal(kLong, offset)});
    place.space = optimised_ ? Space::Local : Space::Generic;
    frame_offsets_[place.text] = offset;
    return place;
}

Parts Translator::allocate(In in) {
    if (facts_.is_plain_variable(in)) {
        const auto stores = std::ranges::count(facts_.users_of(in.result), "store", &ir::Instruction::opcode);
        variables_[in.result] = {fresh(*in.subject), stores == 1};
        return {};
    }
    if (!in.operands.empty() && (!in.operands[0].is_number() || facts_.block_of(in) != 0))
        throw Unknown("an array whose size is chosen at run time");
    const uint64_t count = in.operands.empty() ? 1 : static_cast<uint64_t>(in.operands[0].integer());
    return {reserve(count * in.subject->bytes, std::max<uint64_t>(in.flags.align, 1))};
}

Translator::Variable* Translator::variable_at(const ir::Value& pointer) {
    const auto found = pointer.kind == ir::Value::Kind::Local ? variables_.find(pointer.name) : variables_.end();
    return found == variables_.end() ? nullptr : &found->second;
}

Parts Translator::element_address(In in) {
    Operand pointer = scalar_of(in.operands[0]);
    for (const Stride& stride : strides_of(in))
        pointer = stride.index == nullptr ? pointer.plus(stride.bytes) : advanced(pointer, *stride.index, stride.bytes);
    return {pointer};
}

// An optimised build keeps the pointer's constant for the access to add, and multiplies an index before it is widened.
Operand Translator::advanced(const Operand& pointer, const ir::Value& index, int64_t bytes) {
    const int64_t kept = optimised_ ? pointer.offset : 0;
    const Operand base =
        code_.settled(pointer.plus(static_cast<int64_t>(0 - static_cast<uint64_t>(kept))), pointer.space);
    const ir::Instruction* widening = optimised_ ? facts_.definition_of(index) : nullptr;
    if (widening != nullptr &&
        ((widening->opcode != "sext" && widening->opcode != "zext") || widening->operands[0].type->bits != 32))
        widening = nullptr;
    const bool is_signed = widening == nullptr || widening->opcode == "sext";
    Operand step = scalar_of(widening != nullptr ? widening->operands[0] : index);
    if (optimised_ && step.type == kInt && base.type.bits == 64 && bytes > 1 && bytes <= INT32_MAX) {
        step = code_.make(kLong, is_signed ? "mul.wide.s32" : "mul.wide.u32", {step, number(kInt, bytes)});
    } else {
        const auto size = static_cast<uint64_t>(bytes);
        step = code_.resized(step, base.type.bits, is_signed);
        step = std::has_single_bit(size) ? code_.shift("shl", 'b', step, std::countr_zero(size))
                                         : code_.apply("mul.lo", 's', {step, number(step.type, bytes)});
    }
    Operand sum = code_.apply("add", 's', {base, step});
    sum.space = pointer.space;
    return sum.plus(kept);
}

}  // namespace wb::compile::backend
