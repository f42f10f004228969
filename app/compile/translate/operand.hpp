// What PTX computes with. A value of the IR is a list of operands, one for each number or pointer in it, and one for
// each 64 bits of a wider integer.
#pragma once

#include <optional>

#include "compile/llvm/module.hpp"

namespace wb::compile::backend {

// Something in the IR that has no translation. The message is its name.
struct Unknown : std::domain_error {
    using std::domain_error::domain_error;
};

enum class Space : uint8_t { Generic, Global, Shared, Const, Local, Param };
Space space_numbered(uint32_t address_space);
std::string suffix_of(Space space);  // ".shared"; empty for Generic

// An integer of one bit is a predicate. Any other lies in a register of 16, 32 or 64 bits, whose spare bits are
// unknown.
struct Scalar {
    using Kind = ir::Type::Kind;
    Kind kind = Kind::Integer;
    uint32_t bits = 32;

    bool is_integer() const { return kind == Kind::Integer; }
    bool is_pointer() const { return kind == Kind::Pointer; }
    bool is_predicate() const { return bits == 1; }
    bool is_narrow_real() const { return kind == Kind::Half || kind == Kind::BFloat; }
    uint32_t register_bits() const { return bits <= 16 ? 16 : bits <= 32 ? 32 : 64; }
    uint32_t bytes() const { return (bits + 7) / 8; }

    // For a register: "s32", with the letter that an integer is to have; "f32"; "pred". A half is "b16".
    std::string name(char letter = 'b') const;
    std::string name_in_memory(char letter = 'u') const;  // which may be "u8"
    bool operator==(const Scalar&) const = default;
};

constexpr Scalar integer(uint32_t bits) { return {Scalar::Kind::Integer, bits}; }
constexpr Scalar kPredicate = integer(1), kInt = integer(32), kLong = integer(64), kFloat{Scalar::Kind::Float, 32},
                 kDouble{Scalar::Kind::Double, 64}, kPointer{Scalar::Kind::Pointer, 64};
// Shared memory has addresses of 32 bits.
constexpr Scalar pointer_into(Space space) { return {Scalar::Kind::Pointer, space == Space::Shared ? 32U : 64U}; }

struct Operand {
    Scalar type;
    std::string text;  // a register, a literal or, for a pointer, a symbol
    std::optional<uint64_t> literal;
    // A pointer is `text` + `offset`, in `space`.
    Space space = Space::Generic;
    int64_t offset = 0;

    bool is_register() const { return text.starts_with('%'); }
    Operand as(Scalar other) const { return {other, text, literal}; }
    Operand plus(int64_t bytes) const;
};
using Parts = std::vector<Operand>;

inline const std::string& format_as(const Operand& operand) { return operand.text; }

Operand literal(Scalar type, uint64_t bits);
inline Operand number(Scalar type, int64_t value) { return literal(type, static_cast<uint64_t>(value)); }

// Where one part of a value lies in memory.
struct Field {
    Scalar type;
    uint64_t offset = 0;
};
using Fields = std::vector<Field>;
Fields fields_of(const ir::Type& type);

// The alignment that is left `offset` bytes after an address that has `align`.
uint64_t align_after(uint64_t align, uint64_t offset);

}  // namespace wb::compile::backend
