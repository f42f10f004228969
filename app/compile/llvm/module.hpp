// LLVM's IR as plain data, read from the text that clang prints for the nvptx64 target. It holds what a translator
// needs, and checks form only. An instruction that it does not know keeps its opcode and no operands.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compile/llvm/metadata.hpp"

namespace wb::compile::ir {

// Each type exists once in its module, so equal types have equal addresses.
struct Type {
    enum class Kind : uint8_t { Void, Integer, Half, BFloat, Float, Double, Pointer, Array, Vector, Struct, Other };

    Kind kind = Kind::Void;
    std::string spelling;
    uint32_t bits = 0;                 // of a number or a pointer
    uint32_t address_space = 0;        // of a pointer
    uint64_t count = 0;                // of an array or a vector
    std::vector<const Type*> members;  // one, for an array or a vector
    std::vector<uint64_t> offsets;     // of a struct's members
    uint64_t bytes = 0, align = 1;

    const Type& element() const { return kind == Kind::Vector ? *members.front() : *this; }
    const Type& member(uint64_t index) const {
        return *members.at(kind == Kind::Struct ? static_cast<size_t>(index) : 0);
    }
    uint64_t offset_of(uint64_t index) const {
        return kind == Kind::Struct ? offsets.at(static_cast<size_t>(index)) : index * members.front()->bytes;
    }
    bool is_aggregate() const { return kind == Kind::Array || kind == Kind::Struct; }
};

// Keywords that qualify something, such as "volatile", "nsw" or "signext".
struct Flags {
    std::vector<std::string_view> words;
    uint64_t align = 0;
    const Type* by_value = nullptr;  // what a pointer argument stands for

    bool has(std::string_view word) const;
};

struct Instruction;

struct Value {
    enum class Kind : uint8_t { Local, Global, Number, Zero, Undefined, Aggregate, Text, Expression };

    Kind kind = Kind::Undefined;
    const Type* type = nullptr;
    std::string name;             // without its % or @; the bytes of a Text
    std::vector<uint64_t> words;  // the bits of a Number, lowest first
    std::vector<Value> items;     // of an Aggregate
    std::shared_ptr<const Instruction> expression;
    Flags flags;  // of a parameter or an argument

    bool is_number() const { return kind == Kind::Number; }
    int64_t integer() const;  // with its sign; 0 if this is no Number
};

struct Instruction {
    std::string result;  // empty if there is none
    std::string_view opcode;
    const Type* type = nullptr;     // of the result
    const Type* subject = nullptr;  // what alloca makes, and what getelementptr steps over
    std::vector<Value> operands;
    std::vector<std::string> labels;  // a branch's targets, with a switch's default first; a phi's predecessors
    std::vector<uint64_t> indices;    // of extractvalue and insertvalue
    Flags flags;                      // with predicates, orderings, and the names of attached metadata
    std::string scope;                // of an atomic; empty for the whole system
    NodeId location = kNoNode;

    Value callee;
    size_t fixed_arguments = SIZE_MAX;  // of a variadic call
    std::string assembly, constraints;  // of a call that has the flag "asm"
};

struct Block {
    std::string label;
    std::vector<Instruction> instructions;
};

// A variable of the source, with full debug information.
struct Declaration {
    std::string place;  // an alloca, or a parameter that is passed in memory
    NodeId variable = kNoNode, location = kNoNode;
};

struct Function {
    std::string name;
    const Type* result = nullptr;
    std::vector<Value> parameters;
    bool is_variadic = false;
    Flags flags;
    std::map<std::string, std::string> attributes;  // such as "nvvm.maxntid"
    NodeId subprogram = kNoNode;
    std::vector<Block> blocks;  // none for a declaration
    std::vector<Declaration> declarations;

    bool is_kernel() const { return flags.has("ptx_kernel"); }
};

struct Variable {
    std::string name;
    const Type* type = nullptr;
    uint32_t address_space = 0;
    Flags flags;
    Value initial;
    NodeId declaration = kNoNode;  // a DIGlobalVariableExpression
};

// Its views point into the text that it was read from.
struct Module {
    std::deque<Type> types;
    std::vector<Function> functions;
    std::vector<Variable> variables;
    std::map<std::string, std::string> aliases;
    Metadata metadata;
};

// Throws Unsupported for text that it cannot read.
Module read(std::string_view text);

}  // namespace wb::compile::ir
