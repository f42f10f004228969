#include "replay/flow/flow_rules.hpp"

#include "engine/cpu/decode/flow.hpp"
#include "ptx/library.hpp"

namespace wb::replay {
namespace {

using Role = FlowRule::Role;

Role role_of(const ptx::Instruction& in, const ptx::Function& function) {
    static const std::map<std::string_view, Role> roles = {
        {"mov", Role::Move},     {"selp", Role::Select}, {"ld", Role::Load},      {"ldu", Role::Load},
        {"st", Role::Store},     {"cp", Role::Copy},     {"atom", Role::Atomic},  {"red", Role::Atomic},
        {"shfl", Role::Shuffle}, {"vote", Role::Gather}, {"match", Role::Gather}, {"redux", Role::Gather}};
    if (const auto found = roles.find(in.opcode); found != roles.end()) return found->second;
    if (in.opcode == "tex") return Role::Sample;
    if (in.opcode == "bra")
        return in.guard && function.line == 0 && !function.is_kernel ? Role::LibraryBranch : Role::None;
    if (in.opcode == "call") return ptx::calls_mathematics(in) ? Role::LibraryCall : Role::None;
    if (!cpu::has_result(in)) return Role::None;
    return in.opcode == "bar" || in.opcode == "barrier" ? Role::BarrierVote : Role::Compute;
}

class RuleReader {
public:
    RuleReader(const cpu::Program& program, size_t function) : program_(program), function_(program, function) {}

    uint32_t registers() const { return static_cast<uint32_t>(numbers_.size() + 1); }

    FlowRule read(const cpu::Op& op, const cpu::Origin& origin) {
        const ptx::Instruction& in = *origin.part_of;
        FlowRule rule{role_of(in, function_.source), origin.instruction != nullptr};
        if (rule.role == Role::None || rule.role == Role::LibraryCall) return rule;
        if (rule.role == Role::LibraryBranch) {
            if (in.guard) note(rule.reads, *in.guard);
            return rule;
        }
        std::vector<int64_t> offsets;
        for (const ptx::Operand& operand : in.operands) {
            if (operand.form == ptx::Operand::Form::Address)
                offsets.push_back(static_cast<int64_t>(operand.bits));
            else
                note(&operand == in.operands.data() && cpu::has_result(in) ? rule.writes : rule.reads, operand);
        }
        if (rule.role != Role::Copy && !in.types().empty()) rule.element_bytes = in.types().front().bytes;
        // A copy names its target first, and its stores are never split. An atomic of one element may have had its
        // offset added to the address.
        if (!offsets.empty()) {
            const bool copies_in = rule.role == Role::Copy && offsets.size() > 1;
            const bool reads = op.site < program_.sites.size() && program_.sites[op.site].access == Access::Read;
            const int64_t offset = op.offset - offsets[copies_in && reads ? 1 : 0];
            rule.offset = offset >= 0 && offset < 32 ? static_cast<uint32_t>(offset) : 0;
        }
        rule.replaces = in.has("exch");
        rule.is_vector = in.vector_length() > 1;
        if (in.opcode == "addc" || in.opcode == "subc" || in.opcode == "madc")
            rule.reads.push_back(number_of(" carry"));
        if (in.has("cc")) rule.writes.push_back(number_of(" carry"));
        if (rule.role == Role::Select) read_choice(in, rule);
        return rule;
    }

private:
    uint32_t number_of(const std::string& key) { return numbers_.try_emplace(key, registers()).first->second; }

    void note(std::vector<FlowRule::Register>& list, const ptx::Operand& operand) {
        for (const ptx::Operand& each : cpu::elements_in(operand))
            list.push_back(function_.source.registers.contains(each.key) ? number_of(each.key) : 0);
    }

    // The optimiser makes a select of an `if`, which only chooses. Any other select is arithmetic, as when a comparison
    // becomes 1 or 0.
    void read_choice(const ptx::Instruction& in, FlowRule& rule) const {
        if (!in.operands[3].negated) rule.choice = function_.value_of(in.operands[3]);
        rule.counts_choice = program_.module->debug || in.in_header || (rule.reads[0] == 0 && rule.reads[1] == 0);
        if (!rule.choice) rule.role = Role::Compute;
    }

    const cpu::Program& program_;
    cpu::Registers function_;
    std::map<std::string, uint32_t> numbers_;
};

}  // namespace

FlowRules::FlowRules(const cpu::Program& program) : of_operation(program.code.size()) {
    for (size_t function = 0; function < program.functions.size(); ++function) {
        RuleReader reader(program, function);
        const size_t end =
            function + 1 < program.functions.size() ? program.functions[function + 1].entry : program.code.size();
        for (size_t at = program.functions[function].entry; at < end; ++at)
            if (program.origins[at].part_of != nullptr)
                of_operation[at] = reader.read(program.code[at], program.origins[at]);
        registers.push_back(reader.registers());
    }
}

}  // namespace wb::replay
