// The reader's parts: reader.cpp has a module's top level, instructions.cpp a function's body, and values.cpp operands.
#pragma once

#include "compile/llvm/types.hpp"

namespace wb::compile::ir {

class Reader {
public:
    Reader(std::string_view text, Module& module) : in_(text), module_(module), types_(text, module.types) {}
    void run();

private:
    void variable(std::string name);
    void function(bool has_body);
    void body(Function& function);
    void debug_record(Function& function);
    void attribute_group();

    Instruction instruction();
    void operands_of(Instruction& in);
    void computation(Instruction& in);
    void call(Instruction& in);
    void branch(Instruction& in);
    void phi(Instruction& in);
    void operand_list(Instruction& in);
    void trailer(Instruction& in);
    const Type* result_type(const Instruction& in);

    const Type* type() { return types_.read(in_); }
    void flag(Flags& flags);
    void flags_before_type(Flags& flags);
    Value typed_value();
    Value value(const Type* type);
    std::vector<Value> values_until(std::string_view closer);
    Value expression(const Type* type);

    Lexer in_;
    Module& module_;
    Types types_;
    std::multimap<uint64_t, size_t> group_users_;  // from an attribute group to the functions that name it
};

}  // namespace wb::compile::ir
