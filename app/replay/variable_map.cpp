#include "replay/variable_map.hpp"

#include <algorithm>
#include <set>

#include "engine/cpu/warp.hpp"
#include "replay/lost_bools.hpp"

namespace wb::replay {
namespace {

using LocationKind = ptx::Location::Kind;

void number_registers(FunctionMap& map, const cpu::Program& program, size_t function) {
    const size_t end =
        function + 1 < program.functions.size() ? program.functions[function + 1].entry : program.code.size();
    for (size_t at = program.functions[function].entry; at < end; ++at) {
        const cpu::Origin& origin = program.origins[at];
        if (origin.instruction == nullptr || origin.writes.empty()) continue;
        const ptx::Operand& result = origin.instruction->operands.front();
        const uint32_t index = map.index_of(*origin.instruction);
        auto slot = origin.writes.begin();
        for (const ptx::Operand& target : result.items.empty() ? std::span(&result, 1) : std::span(result.items)) {
            const auto declared = map.code->registers.find(target.key);
            if (declared == map.code->registers.end() || slot == origin.writes.end()) continue;
            const auto [known, added] =
                map.register_numbers.try_emplace(target.key, static_cast<uint32_t>(map.registers.size()));
            if (added) map.registers.push_back({*slot, declared->second.bytes == 8});
            map.registers[known->second].writers.push_back(index);
            map.points[index].writes.push_back(known->second);
            ++slot;
        }
    }
    for (const ptx::Instruction& in : map.code->body)
        if (in.opcode == "mov" && in.operands.size() == 2 && map.code->registers.contains(in.operands[1].key))
            map.points[map.index_of(in)].copies = map.register_named(in.operands[1].key);
}

void place_scopes(FunctionMap& map) {
    for (uint32_t scope = 1; scope < map.scopes.size(); ++scope)
        for (size_t at = map.scopes[scope].begin; at < map.scopes[scope].end; ++at)
            if (map.is_within(scope, map.points[at].scope)) map.points[at].scope = scope;
}

// Moves and jumps that join branches carry the line of whatever is printed above them, or that of some statement
// nearby.
void place_statements(FunctionMap& map, const Statements& statements) {
    const std::vector<ptx::Instruction>& body = map.code->body;
    std::set<size_t> targets, after_returns;
    for (const ptx::Instruction& in : body)
        if (const auto label =
                in.opcode == "bra" ? map.code->labels.find(in.operands.at(0).key) : map.code->labels.end();
            label != map.code->labels.end()) {
            targets.insert(label->second);
            const bool follows_branch = &in != body.data() && (&in - 1)->opcode == "bra";
            if (!in.guard && !follows_branch && statements.says(in.line, {"return"}))
                after_returns.insert(label->second);
        }
    bool only_joins = false, is_exit = false;
    for (uint32_t at = 0; at < body.size(); ++at) {
        const ptx::Instruction& in = body[at];
        const uint32_t call = map.call_of(map.points[at].scope);
        if (targets.contains(at)) {
            only_joins = true;
            // Where all of a function's returns meet, which has the line of the last.
            const size_t next = targets.upper_bound(at) == targets.end() ? body.size() : *targets.upper_bound(at);
            is_exit = after_returns.contains(at) && statements.says(in.line, {"return"}) &&
                      (next >= map.scopes[call].end || body[next - 1].opcode == "ret");
        }
        if (at > 0 && call != map.call_of(map.points[at - 1].scope)) is_exit &= targets.contains(at);
        const bool jumps = in.opcode == "bra" && !in.guard;
        only_joins &= !in.located && (jumps || in.opcode == "mov");
        const bool calls_inline = at + 1 < body.size() && map.points[at + 1].scope != map.points[at].scope &&
                                  map.scopes[map.points[at + 1].scope].begin == at + 1 &&
                                  map.call_of(map.points[at + 1].scope) > call;
        if (only_joins || is_exit ||
            (jumps && !calls_inline &&
             !statements.says(in.line, {"break", "continue", "return", "goto", "for", "while", "do"})))
            continue;
        map.points[at].statement = statements.first_line(in.line);
    }
}

FunctionMap::Assignment assignment_from(const FunctionMap& map, uint32_t variable, const ptx::Location& from) {
    FunctionMap::Assignment made{variable, from};
    for (const ptx::Location::Piece& piece : from.pieces) made.registers.push_back(map.register_named(piece.name));
    return made;
}

// A variable that is merely another name for a value from outside its scope has it from the start of the scope.
void follow_writers(FunctionMap& map, const FunctionMap::Assignment& assignment) {
    const ptx::SourceVariable& variable = map.variables[assignment.variable];
    bool is_written = false;
    for (const uint32_t number : assignment.registers) {
        if (number == FunctionMap::kNone) continue;
        for (const uint32_t writer : map.registers[number].writers) {
            if (!variable.is_parameter && !map.is_within(map.points[writer].scope, variable.scope)) continue;
            map.points[writer].after.push_back(assignment);
            is_written = true;
        }
    }
    if (const size_t begin = map.scopes[variable.scope].begin; !is_written && begin < map.points.size())
        map.points[begin].before.push_back(assignment);
}

void place_assignments(FunctionMap& map, uint32_t number) {
    const ptx::SourceVariable& variable = map.variables[number];
    if (variable.home.kind == LocationKind::Registers) follow_writers(map, assignment_from(map, number, variable.home));
    for (const auto& [before, to] : variable.moves) {
        const FunctionMap::Assignment assignment = assignment_from(map, number, to);
        // The list also follows a value into the register that carries it to where branches join.
        const bool only_carries = std::ranges::any_of(assignment.registers, [&](uint32_t each) {
            return each != FunctionMap::kNone && map.registers[each].writers.size() > 1;
        });
        if (before == 0 && to.kind == LocationKind::Registers)
            follow_writers(map, assignment);
        else if (before < map.points.size() && !only_carries &&
                 (variable.is_parameter || map.is_within(map.points[before].scope, variable.scope)))
            map.points[before].before.push_back(assignment);
    }
}

}  // namespace

uint64_t FunctionMap::Register::in(const cpu::Frame& frame, unsigned lane) const {
    const std::byte* row = reinterpret_cast<const std::byte*>(frame.registers.data()) + cpu::offset_of(slot);
    return wide ? read_as<uint64_t>(row + size_t{8} * lane) : read_as<uint32_t>(row + size_t{4} * lane);
}

uint32_t FunctionMap::register_named(std::string_view key) const {
    const auto found = register_numbers.find(key);
    return found == register_numbers.end() ? kNone : found->second;
}

bool FunctionMap::is_within(uint32_t scope, uint32_t outer) const {
    while (scope > outer) scope = scopes[scope].parent;
    return scope == outer;
}

uint32_t FunctionMap::call_of(uint32_t scope) const {
    while (scope != 0 && scopes[scope].function.empty()) scope = scopes[scope].parent;
    return scope;
}

VariableMap::VariableMap(const ReplayInput& input)
    : program(*input.program),
      statements(input.source),
      arrays(ptx::declared_arrays(*program.module, program.kernel->name)),
      functions(program.functions.size()) {
    const ptx::DebugInfo* info = program.module->debug_info.get();
    if (info == nullptr) return;
    types = info->types;
    const auto boolean = static_cast<ptx::TypeId>(types.size());
    types.push_back({"bool", boolean, ptx::SourceType::Kind::Boolean, 1});
    for (size_t i = 0; i < functions.size(); ++i) {
        const ptx::Function* code = program.functions[i].source;
        const auto described = info->functions.find(code->name);
        if (described == info->functions.end() || code->line == 0) continue;
        FunctionMap& map = functions[i] = {code, described->second.scopes, described->second.variables};
        map.points.resize(code->body.size());
        number_registers(map, program, i);
        place_scopes(map);
        place_statements(map, statements);
        for (uint32_t variable = 0; variable < map.variables.size(); ++variable) place_assignments(map, variable);
        restore_lost_bools(map, *this, boolean);
    }
}

const FunctionMap& VariableMap::of(const cpu::Frame& frame) const {
    return functions[static_cast<size_t>(frame.function - program.functions.data())];
}

}  // namespace wb::replay
