#include "engine/cpu/decode/flow.hpp"

#include <algorithm>
#include <utility>

namespace wb::cpu {
namespace {

using Form = ptx::Operand::Form;

// In the order of the text.
struct Mentions {
    std::vector<size_t> assigning, reading_first;
};

std::unordered_map<std::string_view, Mentions> mentions_in(const ptx::Function& function, const Stretches& stretches) {
    std::unordered_map<std::string_view, Mentions> all;
    for (size_t i = 0; i < function.body.size(); ++i) {
        const ptx::Instruction& in = function.body[i];
        const size_t here = stretches.of[i];
        const auto mention = [&](const ptx::Operand& operand, bool assigns) {
            for (const ptx::Operand& each : elements_in(operand)) {
                Mentions& known = all[each.key];
                if (known.assigning.empty() || known.assigning.back() != here)
                    (assigns ? known.assigning : known.reading_first).push_back(here);
            }
        };
        if (in.guard) mention(*in.guard, false);
        for (size_t k = has_result(in) ? 1 : 0; k < in.operands.size(); ++k) mention(in.operands[k], false);
        if (has_result(in) && !in.guard) mention(in.operands[0], true);
    }
    return all;
}

}  // namespace

Stretches::Stretches(const ptx::Function& function) : of(function.body.size() + 1) {
    const std::vector<ptx::Instruction>& body = function.body;
    const auto leaves = [](const ptx::Instruction& in) {
        return in.opcode == "bra" || in.opcode == "brx" || in.opcode == "ret" || in.opcode == "exit";
    };
    const auto for_targets = [&](const ptx::Instruction& in, auto visit) {
        const auto leads_to = [&](const ptx::Operand& label) {
            if (const auto found = function.labels.find(label.key); found != function.labels.end())
                visit(found->second);
        };
        if (in.opcode == "bra") std::ranges::for_each(in.operands, leads_to);
        if (in.opcode == "brx")
            for (const auto& [name, labels] : function.jump_tables) std::ranges::for_each(labels, leads_to);
    };
    for (const ptx::Instruction& in : body) for_targets(in, [&](size_t at) { of[at] = 1; });
    of[0] = 0;
    for (size_t i = 1; i < of.size(); ++i) of[i] = of[i - 1] + (of[i] != 0 || leaves(body[i - 1]) ? 1 : 0);
    before.resize(of.back() + 1);
    for (size_t i = 0; i < body.size(); ++i) {
        if (of[i + 1] != of[i] && (!leaves(body[i]) || body[i].guard)) before[of[i + 1]].push_back(of[i]);
        for_targets(body[i], [&](size_t at) { before[of[at]].push_back(of[i]); });
    }
}

Definitions::Definitions(const ptx::Function& function) {
    for (const ptx::Instruction& in : function.body) {
        if (!has_result(in)) continue;
        for (const ptx::Operand& each : elements_in(in.operands[0])) {
            const auto [known, added] = only_.try_emplace(each.key, &in);
            if (!added || in.guard) known->second = nullptr;
        }
    }
}

const ptx::Instruction* Definitions::only(const ptx::Operand& value) const {
    const auto found = only_.find(value.key);
    return found == only_.end() ? nullptr : found->second;
}

bool calls_subroutine(const ptx::Instruction& in) {
    if (in.opcode != "div" && in.opcode != "rem" && in.opcode != "rcp" && in.opcode != "sqrt")
        return in.opcode == "call" || (in.opcode == "rsqrt" && in.has("f64") && !in.has("ftz"));
    if (in.has("f32") || in.has("f64")) return !in.has("approx") && !in.has("full");
    return in.has("s64") || in.has("u64");
}

bool has_result(const ptx::Instruction& in) {
    if (in.operands.empty() || in.operands[0].form == Form::Address) return false;
    if (in.opcode == "bar" || in.opcode == "barrier") return in.has("red");
    return in.opcode != "brx" && in.opcode != "call" && in.opcode != "nanosleep" && in.opcode != "pmevent";
}

// Walks back from each read, and stops at assignments.
std::set<std::string> read_before_assigned(const ptx::Function& function) {
    const Stretches stretches(function);
    std::set<std::string> found;
    std::vector<const Mentions*> visited(stretches.before.size());
    for (auto& [key, mentions] : mentions_in(function, stretches)) {
        std::vector<size_t>& pending = mentions.reading_first;
        if (mentions.assigning.empty() && !function.registers.contains(std::string(key))) continue;
        while (!pending.empty() && pending.back() != 0) {
            const size_t stretch = pending.back();
            pending.pop_back();
            for (const size_t earlier : stretches.before[stretch])
                if (std::exchange(visited[earlier], &mentions) != &mentions &&
                    !std::ranges::binary_search(mentions.assigning, earlier))
                    pending.push_back(earlier);
        }
        if (!pending.empty()) found.emplace(key);
    }
    return found;
}

// Under -G, atomicCAS and the likes of __float_as_int are calls, so values are followed through parameters too.
std::set<std::string> expected_by_swaps(const ptx::Function& function) {
    std::vector<std::string> pending;
    std::vector<std::pair<const ptx::Operand*, const ptx::Operand*>> copies;  // to, from
    for (const ptx::Instruction& in : function.body) {
        const std::vector<ptx::Operand>& o = in.operands;
        if (in.opcode == "atom" && in.has("cas") && o.size() > 2) {
            pending.push_back(o[2].key);
        } else if (in.opcode == "call" && o.size() == 3 && !o[0].items.empty() && !o[2].items.empty()) {
            const auto named = [&](std::string_view part) { return o[1].name.find(part) != std::string::npos; };
            if (named("tomicCAS") && o[2].items.size() == 3) pending.push_back(o[2].items[1].key);
            if (named("_as_")) copies.emplace_back(&o[0].items.front(), &o[2].items.front());
        } else if (o.size() == 2 && (in.opcode == "mov" || in.has("param"))) {
            copies.emplace_back(&o[0], &o[1]);
        }
    }
    std::set<std::string> expected;
    while (!pending.empty()) {
        const std::string key = std::move(pending.back());
        pending.pop_back();
        if (key.empty() || !expected.insert(key).second) continue;
        for (const auto& [to, from] : copies)
            if (to->key == key) pending.push_back(from->key);
    }
    return expected;
}

bool takes_local_address(const ptx::Instruction& in) {
    return in.operands.size() == 3 && in.operands[1].name == "%SP" && in.operands[2].form == Form::Integer &&
           in.spelling() == "add.u64";
}

}  // namespace wb::cpu
