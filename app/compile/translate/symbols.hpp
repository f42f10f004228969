// A module's functions and variables: their names in PTX, which of them are needed, and their declarations.
#pragma once

#include <set>

#include "compile/translate/operand.hpp"

namespace wb::compile::backend {

// What a function takes or returns.
struct Passed {
    const ir::Type* type = nullptr;
    uint64_t align = 1;
    bool in_memory = false;  // the IR has a pointer to it

    static Passed of(const ir::Value& parameter);
    bool is_bytes() const;  // rather than one number
    // A device function's integers have at least 32 bits.
    Scalar scalar(bool of_kernel) const;
    std::string declaration(const std::string& name, bool of_kernel = false) const;
};

class Symbols {
public:
    explicit Symbols(const ir::Module& module);

    const ir::Function* function(const std::string& name) const;
    const ir::Variable* variable(const std::string& name) const;
    static Space space_of(const ir::Variable& variable);

    // Notes that it is needed.
    Operand address_of(const std::string& name);
    bool is_needed(const std::string& name) const { return needed_.contains(name); }
    // For a function that the IR does not declare.
    void declare(const std::string& name, const std::string& declaration) { helpers_[name] = declaration; }
    // A function with a body that is needed and has not been handed out yet, or null.
    const ir::Function* next_function();

    std::string heading(const ir::Function& function) const;
    std::string declarations() const;

private:
    void declare_variable(const ir::Variable& variable);

    const ir::Module& module_;
    std::unordered_map<std::string_view, const ir::Function*> functions_;
    std::unordered_map<std::string_view, const ir::Variable*> variables_;
    std::set<std::string> needed_;
    std::vector<const ir::Function*> pending_;
    std::map<std::string, std::string> helpers_;
    std::string prototypes_, variable_text_;
};

std::string ptx_name(std::string_view name);
std::string parameter_name(const ir::Function& function, size_t index);

// The bytes of a constant, and the addresses that go into them.
struct Image {
    struct Pointer {
        std::string symbol;
        int64_t addend = 0;
    };
    std::vector<uint8_t> bytes;  // without the zeros at the end
    std::map<uint64_t, Pointer> pointers;

    explicit Image(const ir::Value& constant) { add(constant, 0); }
    uint64_t read(uint64_t offset, uint32_t count) const;

private:
    void add(const ir::Value& constant, uint64_t offset);
    void put(uint64_t offset, uint8_t byte);
};

// What a getelementptr adds: each index that is not a constant with the bytes that it counts, and constants as bytes.
struct Stride {
    const ir::Value* index = nullptr;  // null for a constant
    int64_t bytes = 0;
};
std::vector<Stride> strides_of(const ir::Instruction& in);

}  // namespace wb::compile::backend
