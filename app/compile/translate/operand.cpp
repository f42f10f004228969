#include "compile/translate/operand.hpp"

#include <array>
#include <bit>

#include "text/text.hpp"

namespace wb::compile::backend {
namespace {

void add_fields(const ir::Type& type, uint64_t offset, Fields& fields) {
    constexpr size_t kMostFields = 1 << 14;
    if (type.kind == Scalar::Kind::Other) throw Unknown("the type " + type.spelling);
    if (fields.size() > kMostFields) throw Unknown("a very large value");
    if (type.is_aggregate() || type.kind == Scalar::Kind::Vector)
        for (uint64_t i = 0; i < type.count; ++i) add_fields(type.member(i), offset + type.offset_of(i), fields);
    for (uint32_t done = 0; done < type.bits; done += 64)
        fields.push_back({{type.kind, std::min(type.bits - done, 64U)}, offset + done / 8});
}

}  // namespace

Space space_numbered(uint32_t address_space) {
    using enum Space;
    constexpr std::array kSpaces = {Generic, Global, Generic, Shared, Const, Local};
    return address_space < kSpaces.size() ? kSpaces[address_space] : Generic;
}

std::string suffix_of(Space space) {
    constexpr std::array kSuffixes = {"", ".global", ".shared", ".const", ".local", ".param"};
    return kSuffixes[static_cast<size_t>(space)];
}

std::string Scalar::name(char letter) const {
    if (is_predicate()) return "pred";
    return fmt::format("{}{}", is_narrow_real() ? 'b' : is_integer() || is_pointer() ? letter : 'f', register_bits());
}

std::string Scalar::name_in_memory(char letter) const { return bits <= 8 ? fmt::format("{}8", letter) : name(letter); }

Operand Operand::plus(int64_t bytes) const {
    Operand further = *this;
    further.offset = static_cast<int64_t>(static_cast<uint64_t>(offset) + static_cast<uint64_t>(bytes));
    return further;
}

Operand literal(Scalar type, uint64_t bits) {
    const uint32_t spare = 64 - type.bits;
    bits = bits << spare >> spare;
    return {type,
            type == kFloat    ? fmt::format("0f{:08X}", bits)
            : type == kDouble ? fmt::format("0d{:016X}", bits)
            : type.is_predicate() || type.is_narrow_real()
                ? std::to_string(bits)
                : std::to_string(static_cast<int64_t>(bits << spare) >> spare),
            bits};
}

Fields fields_of(const ir::Type& type) {
    Fields fields;
    add_fields(type, 0, fields);
    return fields;
}

uint64_t align_after(uint64_t align, uint64_t offset) {
    return uint64_t{1} << std::countr_zero(std::max<uint64_t>(align, 1) | offset);
}

}  // namespace wb::compile::backend
