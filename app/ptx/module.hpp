// PTX as a typed module. Instructions keep their place in the text, so that the GPU engine can rewrite them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/opencl_info.hpp"

namespace wb::ptx {

struct DebugInfo;

enum class Kind : uint8_t { Bits, Unsigned, Signed, Float, Half2, BFloat, BFloat2, Predicate };

struct Type {
    Kind kind = Kind::Bits;
    uint8_t bytes = 4;

    bool is_float() const { return kind == Kind::Float || kind == Kind::Half2 || is_bfloat(); }
    bool is_bfloat() const { return kind == Kind::BFloat || kind == Kind::BFloat2; }
    bool is_pair() const { return kind == Kind::Half2 || kind == Kind::BFloat2; }
    bool operator==(const Type&) const = default;
};

// "u32", "pred" and so on.
std::optional<Type> type_named(std::string_view name);

struct Operand {
    enum class Form : uint8_t { Name, Integer, Float, Double, Address, List, Pair };

    Form form = Form::Integer;
    std::string name;            // as written: a register, variable, label or function; the base of an address
    std::string key;             // the name, made unique within the function across nested scopes
    uint64_t bits = 0;           // a literal, or the offset from a name
    bool negated = false;        // !p
    std::vector<Operand> items;  // {a, b}, (a, b) or a|b
};

struct TextRange {
    size_t begin = 0, end = 0;
};

struct Instruction {
    std::string opcode;
    std::vector<std::string> modifiers;  // without their dots, types included
    std::optional<Operand> guard;
    std::vector<Operand> operands;
    uint32_t line = 0;         // in the learner's file, also for inlined headers; 0 where there is none
    bool in_header = false;    // inlined or not
    bool located = false;      // it has a .loc of its own, rather than that of the instruction above it
    bool in_prologue = false;  // it comes before the function's first statement, and takes the parameters
    TextRange text;            // from the guard to the semicolon
    size_t opcode_at = 0;

    bool has(std::string_view modifier) const;
    std::vector<Type> types() const;
    uint32_t vector_length() const { return has("v8") ? 8 : has("v4") ? 4 : has("v2") ? 2 : 1; }
    std::string spelling() const;
};

enum class StateSpace : uint8_t { Global, Const, Shared, Local, Param };

// A pointer inside a variable's initial value.
struct Relocation {
    size_t at = 0;
    std::string symbol;
    uint64_t addend = 0;
    int byte = -1;  // only this byte of the pointer, in packed structs; -1 for all eight
};

struct Variable {
    std::string name, key;
    StateSpace space = StateSpace::Global;
    Type type;
    uint64_t bytes = 0;
    uint32_t align = 1;
    bool is_extern = false;
    bool is_array = false;
    std::vector<std::byte> initial;  // may be shorter than the variable; the rest is zero
    std::vector<Relocation> relocations;
    uint64_t address = 0;  // in a resident module
};

struct Function {
    std::string name;
    bool is_kernel = false;
    bool has_body = false;
    uint32_t line = 0;
    std::vector<Variable> parameters, results, variables;
    std::map<std::string, Type> registers;
    std::map<std::string, size_t> labels;  // to the index of the next instruction
    std::map<std::string, std::vector<Operand>> jump_tables;
    std::vector<Instruction> body;
    uint32_t max_threads = 0;  // from __launch_bounds__; 0 if it has none
    size_t body_at = 0;        // in the text, just after the opening brace
};

struct Module {
    std::string text;
    size_t header_end = 0;  // just after .address_size
    bool debug = false;     // built with -G, so the assembler translates each instruction as it stands
    std::shared_ptr<const DebugInfo> debug_info;  // only with -G
    std::vector<Variable> variables;
    std::vector<Function> functions;
    // A whole program's module outlasts its launches, so its variables, its heap and the functions that it points to
    // have the same addresses in all of them.
    bool resident = false;
    std::vector<std::string> pointed_to;
    // The lines of the source that say `return`, for whoever has the source to fill in.
    std::optional<std::vector<uint32_t>> return_lines;
    std::optional<OpenClInfo> opencl;  // nothing for CUDA; whoever has the compiler's result fills it in

    const Function* find(std::string_view name) const;
};

// `file_name` is the file name that the compiler was given: lines are reported for that file alone.
// Throws Unsupported for text that it cannot read.
Module parse(std::string text, std::string_view file_name);

// The C++ spelling of a mangled name; any other name as it is.
std::string demangle(const std::string& name);

// A variable's name as the source has it, without the function or namespace around it.
std::string source_name(const std::string& name);

}  // namespace wb::ptx
