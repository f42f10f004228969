// Translates one function. Each group of methods below has a file of its name.
//
// The optimised build has been through LLVM's optimiser, and gets what nvcc's back end adds: address spaces, vector
// accesses and fused products. The debug build has not, and stays as it is written, with its variables in registers.
#pragma once

#include <functional>

#include "compile/compiler.hpp"
#include "compile/translate/code.hpp"
#include "compile/translate/debug_tables.hpp"
#include "compile/translate/locations.hpp"
#include "compile/translate/wide_accesses.hpp"

namespace wb::compile::backend {

class Translator {
public:
    Translator(const ir::Function& function, Symbols& symbols, Locations& locations, DebugTables& tables, Mode mode);
    std::string run();

private:
    using In = const ir::Instruction&;

    // translator.cpp
    void block(size_t index);
    bool has_line(In in);
    void mark_scope(size_t block, ir::NodeId location);
    void describe_variables();
    void instruction(In in);
    void refuse(const std::string& what);
    Parts results_of(In in);
    Parts parts_of(const ir::Value& value);
    Operand scalar_of(const ir::Value& value) { return parts_of(value).at(0); }
    Parts fresh(const ir::Type& type, Space space = Space::Generic);
    // Applies `step` to the operands of each element of the vectors in turn, or once to scalars.
    Parts each_element(In in, const std::function<Operand(const Parts&)>& step);

    // control.cpp
    std::string label_of(size_t block) const;
    const Parts& phi(In in);
    void branch(In in);
    void jump(size_t from, size_t to, bool may_fall_through);
    std::vector<const ir::Instruction*> phis_of(size_t block) const;

    // values.cpp
    Parts select(In in);
    Parts aggregate(In in);
    Parts vector(In in);
    Parts cast(In in);
    Operand cast_scalar(In in, const Operand& value);

    // integers.cpp
    Parts integer_arithmetic(In in);
    std::optional<Operand> upper_word(const ir::Value& value);
    Operand integer_step(std::string_view opcode, const Operand& a, const Operand& b);
    Parts integer_comparison(In in);
    std::optional<Parts> integer_intrinsic(In in, const std::string& name);
    Operand bit_intrinsic(const std::string& name, const Parts& x);
    Operand overflows(const std::string& name, const Operand& a, const Operand& b, const Operand& result);

    // reals.cpp
    Parts real_arithmetic(In in);
    std::optional<Parts> fused(In in);
    Operand real_step(const std::string& opcode, const Parts& sources);
    Parts real_comparison(In in);
    std::optional<Parts> real_intrinsic(In in, const std::string& name);
    Operand is_in_class(const Operand& value, uint64_t classes);

    // addresses.cpp
    Operand reserve(uint64_t bytes, uint64_t align);
    Parts allocate(In in);
    Parts element_address(In in);
    Operand advanced(const Operand& pointer, const ir::Value& index, int64_t bytes);

    // memory.cpp
    struct Access {
        Operand pointer;
        uint64_t align = 1;
        std::string qualifiers;  // such as ".volatile"
        bool read_only = false;
    };
    Access access_of(In in);
    Parts load(In in);
    Parts store(In in);
    Parts read(const Access& from, const Fields& fields, bool as_vectors);
    void write(const Access& to, const Fields& fields, const Parts& parts, bool as_vectors);
    Parts atomic(In in);

    // copies.cpp
    void copy_or_fill(In in);
    void copy(const Access& to, const Access& from, uint64_t bytes, const ir::Type* type);
    void copy_in_loop(In in, const Access& to, const Access& from);
    Operand repeated(const Operand& byte, uint32_t bits);

    // calls.cpp
    void take_parameters();
    Parts receive(const Passed& passed, const std::string& name, bool of_kernel);
    void send(const Passed& passed, const std::string& name, const Parts& parts, bool is_signed);
    Parts call(In in);
    Operand pack_variadic(In in);
    Operand call_library(const std::string& name, const Parts& arguments);

    // intrinsics.cpp, nvvm.cpp and assembly.cpp
    Parts intrinsic(In in);
    Parts nvvm_intrinsic(In in, const std::string& name);
    Parts assembly(In in);

    struct Variable {
        Parts registers;
        bool assigned_once = false, assigned = false;
    };
    Variable* variable_at(const ir::Value& pointer);

    const ir::Function& function_;
    Symbols& symbols_;
    Locations& locations_;
    DebugTables& tables_;
    bool optimised_, described_;
    Facts facts_;
    WideAccesses wide_;
    Code code_;
    std::unordered_map<std::string_view, Parts> values_;
    std::unordered_map<std::string_view, Variable> variables_;
    std::vector<size_t> following_;                  // for each block, the one that is printed after it
    std::map<std::string, uint64_t> frame_offsets_;  // by the register that has the address
    uint64_t frame_bytes_ = 0, frame_align_ = 1;
};

}  // namespace wb::compile::backend
