// A term for each register of one thread, and for each value in its frames: locals, arguments and results.
#pragma once

#include "engine/cpu/warp.hpp"
#include "replay/term.hpp"
#include "replay/variable_map.hpp"

namespace wb::replay {

class ThreadTerms {
public:
    // With `variables`, a value takes the name of the variable that is given it. Otherwise it keeps its expression.
    ThreadTerms(const ReplayInput& input, unsigned lane, const VariableMap* variables)
        : input_(input), lane_(lane), variables_(variables) {}

    void clear();
    void about_to(const cpu::Warp& warp, const cpu::Op& op, const cpu::Origin& origin);
    // `cell` is the name of what the instruction has reached in a buffer or an array, if it has.
    void executed(const cpu::Warp& warp, const cpu::Origin& origin, const std::optional<std::string>& cell);
    TermPointer term_of(const cpu::Warp& warp, const ptx::Operand& operand) const;

private:
    struct Held {
        TermPointer term;  // null if only the register knows
        cpu::Slot slot = 0;
        uint32_t line = 0;
        bool is_variable = false;
    };
    struct Query {
        uint32_t depth = 0;  // of the caller
        std::string name;
    };

    int64_t read(const cpu::Warp& warp, cpu::Slot slot, bool wide) const;
    void pass(uint32_t from_depth, const std::vector<cpu::Extent>& from, uint32_t to_depth,
              const std::vector<cpu::Extent>& to);
    void name_query(uint32_t depth, const cpu::Origin& origin, const cpu::CallSite& call);
    void finish_query(const cpu::Frame& frame);
    void name_variables(const cpu::Warp& warp, const ptx::Instruction& in, bool has_run);
    void forget_results(const cpu::Warp& warp, const cpu::Origin& origin);
    TermPointer parameter(const ptx::Operand& at, int64_t value) const;
    TermPointer follow_memory(const cpu::Warp& warp, const cpu::Origin& origin, const ptx::Operand& at, int64_t value);
    TermPointer follow_arithmetic(const cpu::Warp& warp, const ptx::Instruction& in, int64_t value) const;

    const ReplayInput& input_;
    const std::vector<BufferSpec> buffers_ = input_.launch.buffers();
    unsigned lane_;
    const VariableMap* variables_;
    std::map<std::pair<uint32_t, std::string_view>, Held> registers_;  // by call depth and name
    std::map<uint64_t, TermPointer> frames_;                           // by address
    std::map<const ptx::SourceVariable*, TermPointer> latest_;
    std::optional<Query> query_;
};

}  // namespace wb::replay
