// Branches and returns. A phi is a register that each way into its block assigns.
#include <algorithm>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {

std::string Translator::label_of(size_t block) const { return fmt::format("$L__BB{}", block); }

const Parts& Translator::phi(In in) {
    const auto [known, added] = values_.try_emplace(in.result);
    if (added) known->second = fresh(*in.type, facts_.space_of(in.result));
    return known->second;
}

std::vector<const ir::Instruction*> Translator::phis_of(size_t block) const {
    std::vector<const ir::Instruction*> phis;
    for (In in : function_.blocks[block].instructions) {
        if (in.opcode != "phi") break;
        phis.push_back(&in);
    }
    return phis;
}

// All phis change at once, so a register that is still to be read is saved before it is assigned.
void Translator::jump(size_t from, size_t to, bool may_fall_through) {
    struct Copy {
        Operand target, source;
        const ir::Instruction* made_by = nullptr;
    };
    std::vector<Copy> copies;
    for (const ir::Instruction* in : phis_of(to)) {
        const auto way =
            static_cast<size_t>(std::ranges::find(in->labels, function_.blocks[from].label) - in->labels.begin());
        const Parts targets = phi(*in), sources = parts_of(in->operands.at(way));
        for (size_t i = 0; i < targets.size(); ++i)
            copies.push_back(
                {targets[i], code_.settled(sources.at(i), targets[i].space), facts_.definition_of(in->operands[way])});
    }
    const std::string& here = code_.place();
    for (auto copy = copies.begin(); copy != copies.end(); ++copy) {
        for (auto later = std::next(copy); later != copies.end(); ++later)
            if (Operand& source = later->source; source.text == copy->target.text)
                source.text = code_.apply("mov", 'u', {source}).text;
        // Advice on a loop's step names the line that assigns its counter.
        const bool has_own_line = optimised_ && copy->made_by != nullptr && has_line(*copy->made_by);
        code_.locate(has_own_line ? locations_.directives(copy->made_by->location) : here);
        code_.assign(copy->target, copy->source);
    }
    code_.locate(here);
    if (!may_fall_through || following_[from] != to) code_.run("bra.uni {}", label_of(to));
}

void Translator::branch(In in) {
    if (in.opcode == "unreachable") return code_.run("exit");
    if (in.opcode == "ret") {
        if (!in.operands.empty())
            send(Passed::of(in.operands[0]), "func_retval0", parts_of(in.operands[0]), function_.flags.has("signext"));
        return code_.run("ret");
    }
    if (in.opcode != "br" && in.opcode != "switch") throw Unknown("the instruction " + std::string(in.opcode));
    const size_t from = facts_.block_of(in);
    // A way that has copies to make gets a block of its own, after this one.
    std::map<size_t, std::string> detours;
    const auto leave_if = [&](const Operand& condition, bool holds, size_t to) {
        if (!phis_of(to).empty()) detours.try_emplace(to, fmt::format("{}_{}", label_of(from), to));
        code_.run("@{}{} bra {}", holds ? "" : "!", code_.in_register(condition),
                  detours.contains(to) ? detours[to] : label_of(to));
    };
    size_t otherwise = facts_.block_labelled(in.labels.at(0));
    if (in.opcode == "switch") {
        if (in.operands[0].type->bits > 64) throw Unknown("switch of integers wider than 64 bits");
        for (size_t i = 1; i < in.labels.size(); ++i)
            leave_if(code_.compare("eq", 's', scalar_of(in.operands[0]), scalar_of(in.operands.at(i))), true,
                     facts_.block_labelled(in.labels[i]));
    } else if (in.labels.size() == 2) {
        size_t taken = facts_.block_labelled(in.labels[1]);
        const bool holds =
            phis_of(taken).empty() == phis_of(otherwise).empty() ? taken == following_[from] : !phis_of(taken).empty();
        if (holds) std::swap(taken, otherwise);
        leave_if(scalar_of(in.operands.at(0)), holds, taken);
    }
    // A line that is only a jump, such as `break;`, keeps its instruction.
    jump(from, otherwise, detours.empty() && (optimised_ || in.labels.size() > 1));
    for (const auto& [to, label] : detours) {
        code_.label(label);
        jump(from, to, false);
    }
}

}  // namespace wb::compile::backend
