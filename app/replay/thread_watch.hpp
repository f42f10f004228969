// One thread, followed instruction by instruction: which lines it comes to, and what it gives its variables.
#pragma once

#include <set>

#include "replay/calculation.hpp"
#include "replay/variable_text.hpp"

namespace wb::replay {

class ThreadWatch {
public:
    ThreadWatch(const VariableMap& map, unsigned lane) : map_(&map), lane_(lane) {}

    // Call before each of the thread's instructions. Returns the statement that it comes to there, or goes round, or 0.
    uint32_t advance(const cpu::Warp& warp, const ptx::Instruction& in);
    void go_round(uint32_t depth);  // a loop
    uint64_t visits(uint32_t line) const;
    uint64_t turn() const { return turn_; }

    // Fills in the function and the variables of the innermost call in the learner's file.
    void describe(const cpu::Warp& warp, const std::set<std::string>& written_shared, ThreadVariables& into) const;

    // It starts with `in`, which `advance` has just had, and goes on until the line ends or a loop goes round.
    void begin_calculation(const cpu::Warp& warp, const ptx::Instruction& in);
    bool is_calculating() const { return calculating_.has_value(); }
    const std::string& calculation() const { return calculation_.text(); }

private:
    struct Value {
        const ptx::Location* place = nullptr;         // null until it is assigned
        std::vector<std::optional<uint64_t>> pieces;  // as the registers were then
    };
    struct Visit {
        uint32_t statement = 0, began_at = 0;
        uint64_t turn = 1;
    };
    struct Call {
        std::optional<uint32_t> at;  // the instruction that is about to run
        uint32_t scope = 0;
        bool has_just_come = false;  // to its statement
        bool went_round = false;
        std::vector<bool> has_value;  // for each register
        std::vector<Value> values;    // for each variable
        std::vector<Visit> visits;    // for each scope that is a function
    };
    struct CallPlace {
        uint32_t depth = 0, scope = 0;
    };

    void finish_instruction(Call& call, const FunctionMap& function, const cpu::Frame& frame);
    void assign(Call& call, const FunctionMap& function, const cpu::Frame& frame, const FunctionMap::Assignment& what);
    std::optional<Variable> value_of(const cpu::Warp& warp, const cpu::Frame& frame, uint32_t number,
                                     const std::set<std::string>& written_shared) const;

    const VariableMap* map_;
    unsigned lane_;
    std::vector<Call> calls_;  // by depth
    std::map<uint32_t, uint64_t> visits_;
    uint64_t turn_ = 1;
    Calculation calculation_;
    std::optional<CallPlace> calculating_;
};

}  // namespace wb::replay
