// The arithmetic of one line with a thread's values in it, as in "67 + 2 * 3". Of all that the line assigns, stores or
// returns, it is what took the most operations.
#pragma once

#include "replay/variable_map.hpp"

namespace wb::replay {

class Calculation {
public:
    // Before the instruction runs.
    void follow(const FunctionMap& function, const ptx::Instruction& in, const cpu::Frame& frame, unsigned lane);
    void assigned(uint32_t from_register, bool is_unsigned);

    const std::string& text() const { return best_; }

private:
    struct Expression {
        std::array<std::string, 2> text;  // PTX adds signed and unsigned numbers alike, so it is kept for both
        int precedence = kAtom, operations = 0;
    };
    static constexpr int kAtom = 10;

    static Expression combined(std::string_view sign, const Expression& a, const Expression& b);
    Expression operand(const FunctionMap& function, const ptx::Operand& source, ptx::Type type, const cpu::Frame& frame,
                       unsigned lane) const;

    std::map<uint32_t, Expression> registers_;
    std::string best_;
    int most_operations_ = 0;
};

}  // namespace wb::replay
