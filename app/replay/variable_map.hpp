// For each instruction of the learner's functions: its scope, whether a thread comes to a line there, and which
// variables take a new value.
//
// nvcc keeps a variable in a new register after each assignment, and lists those registers in the order of the text.
// That order says nothing where branches join, so the start of each range is taken as an event: a thread that passes it
// gives the variable that register's value.
#pragma once

#include "ptx/debug_info.hpp"
#include "ptx/declared_arrays.hpp"
#include "replay/replay.hpp"
#include "replay/statements.hpp"

namespace wb::cpu {
struct Frame;
}

namespace wb::replay {

struct FunctionMap {
    static constexpr uint32_t kNone = UINT32_MAX;

    struct Register {
        cpu::Slot slot = 0;
        bool wide = false;
        std::vector<uint32_t> writers;  // instructions

        uint64_t in(const cpu::Frame& frame, unsigned lane) const;
    };
    struct Assignment {
        uint32_t variable = 0;
        ptx::Location from;
        std::vector<uint32_t> registers;  // for each piece; kNone for one that nothing writes
    };
    struct Point {
        uint32_t scope = 0;
        uint32_t statement = 0;  // its first line; 0 if the instruction only joins branches
        std::vector<uint32_t> writes;
        std::optional<uint32_t> copies;  // the register that a move reads
        std::vector<Assignment> before, after;
    };

    const ptx::Function* code = nullptr;  // null for a function that is not the learner's
    std::vector<ptx::SourceScope> scopes;
    std::vector<ptx::SourceVariable> variables;
    std::map<uint32_t, uint32_t> last_lines;  // of the variables that end before their scope does
    std::vector<Register> registers;
    std::map<std::string_view, uint32_t> register_numbers;
    std::vector<Point> points;  // for each instruction

    uint32_t index_of(const ptx::Instruction& in) const { return static_cast<uint32_t>(&in - code->body.data()); }
    uint32_t register_named(std::string_view key) const;
    bool is_within(uint32_t scope, uint32_t outer) const;
    uint32_t call_of(uint32_t scope) const;  // the scope of the function, or of the inlined call, around it
};

class VariableMap {
public:
    explicit VariableMap(const ReplayInput& input);

    const FunctionMap& of(const cpu::Frame& frame) const;

    const cpu::Program& program;
    const Statements statements;
    const ptx::DeclaredArrays arrays;
    std::vector<ptx::SourceType> types;  // the module's, and a bool
    std::vector<FunctionMap> functions;  // as in the program

    const ptx::SourceType& plain(ptx::TypeId type) const { return types[types[type].plain]; }
};

}  // namespace wb::replay
