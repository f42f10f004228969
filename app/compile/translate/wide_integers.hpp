// Integers of 65 to 128 bits, as two words: __int128, and what the optimiser makes when it sums a loop.
#pragma once

#include "compile/translate/code.hpp"

namespace wb::compile::backend {

class WideIntegers {
public:
    explicit WideIntegers(Code& code) : code_(code) {}

    // These take the IR's opcodes, and PTX's relations.
    Parts arithmetic(std::string_view opcode, const Parts& a, const Parts& b);
    Operand compare(std::string_view relation, char letter, const Parts& a, const Parts& b);
    Parts cast(std::string_view opcode, const Parts& value, const ir::Type& to);
    Parts choose(const Operand& condition, const Parts& yes, const Parts& no);

private:
    Parts whole(const Parts& value, bool is_signed);
    Parts compute(std::string_view opcode, const Parts& a, const Parts& b);
    Parts shifted(std::string_view opcode, const Parts& value, const Operand& by);
    Parts divided(const Parts& a, const Parts& b, bool wants_remainder);
    Parts negated_if(const Operand& condition, const Parts& value);
    Operand to_real(const Parts& value, Scalar type);
    Parts from_real(const Operand& value);

    Code& code_;
};

}  // namespace wb::compile::backend
