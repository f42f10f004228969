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

// For a bool, a char or a short, nvcc may name the register that a later statement widens it into.
ptx::Location before_widening(const FunctionMap& map, ptx::Location place, uint64_t bytes) {
    for (int steps = 0; place.pieces.size() == 1 && bytes <= 2 && steps < 4; ++steps) {
        const uint32_t number = map.register_named(place.pieces.front().name);
        if (number == FunctionMap::kNone || map.registers[number].writers.size() != 1) break;
        const ptx::Instruction& in = map.code->body[map.registers[number].writers.front()];
        const std::vector<ptx::Type> types = in.types();
        if (types.empty() || types.front().bytes <= bytes || std::ranges::any_of(types, &ptx::Type::is_float)) break;
        const bool is_wider = types.front().bytes >= 4;
        if ((in.opcode == "cvt" && types.back().bytes <= 2 && (is_wider || types.back().bytes == 1)) ||
            (in.opcode == "and" && in.operands[2].bits == (uint64_t{1} << 8 * bytes) - 1))
            place.pieces.front().name = in.operands[1].key;
        else if (in.opcode == "selp" && is_wider && in.operands[1].bits == 1 && in.operands[2].name.empty() &&
                 in.operands[2].bits == 0)
            place.pieces.front().name = in.operands[3].key;
        else
            break;
    }
    return place;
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

// The instruction that takes the variable's own value out of the register that has carried it to where branches join.
std::optional<uint32_t> join_of(const FunctionMap& map, const FunctionMap::Assignment& assignment) {
    if (assignment.registers.size() != 1 || assignment.registers.front() == FunctionMap::kNone) return std::nullopt;
    const uint32_t writer = map.registers[assignment.registers.front()].writers.front();
    const uint32_t carrier = map.points[writer].copies.value_or(FunctionMap::kNone);
    const auto is_carrier = [&](const ptx::SourceVariable::Move& move) {
        return !move.to.pieces.empty() && map.register_named(move.to.pieces.front().name) == carrier;
    };
    const bool joins = carrier != FunctionMap::kNone && map.registers[carrier].writers.size() > 1 &&
                       std::ranges::any_of(map.variables[assignment.variable].moves, is_carrier);
    return joins ? std::optional(writer) : std::nullopt;
}

void place_assignments(FunctionMap& map, uint32_t number, uint64_t bytes) {
    const ptx::SourceVariable& variable = map.variables[number];
    const auto is_written_from = [&](size_t at, const ptx::Location& place) {
        const uint32_t first =
            place.pieces.empty() ? FunctionMap::kNone : map.register_named(place.pieces.front().name);
        return first != FunctionMap::kNone && map.registers[first].writers.front() >= at;
    };
    if (variable.home.kind == LocationKind::Registers)
        follow_writers(map, assignment_from(map, number, before_widening(map, variable.home, bytes)));
    for (const auto& [before, to] : variable.moves) {
        if (before == 0 && to.kind == LocationKind::Registers) {
            follow_writers(map, assignment_from(map, number, to));
            continue;
        }
        const FunctionMap::Assignment assignment =
            assignment_from(map, number, is_written_from(before, to) ? before_widening(map, to, bytes) : to);
        // The list also follows a value into the register that only carries it to where branches join.
        const bool only_carries = std::ranges::any_of(assignment.registers, [&](uint32_t each) {
            return each != FunctionMap::kNone && map.registers[each].writers.size() > 1;
        });
        if (before >= map.points.size() || only_carries || is_written_from(before, assignment.from)) continue;
        // It may name a join as late as after the next assignment.
        const std::optional<uint32_t> join = join_of(map, assignment);
        FunctionMap::Point& point = map.points[join ? *join : before];
        if (variable.is_parameter || map.is_within(point.scope, variable.scope))
            (join ? point.after : point.before).push_back(assignment);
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
        for (uint32_t variable = 0; variable < map.variables.size(); ++variable)
            place_assignments(map, variable, plain(map.variables[variable].type).bytes);
        restore_lost_bools(map, *this, boolean);
    }
}

const FunctionMap& VariableMap::of(const cpu::Frame& frame) const {
    return functions[static_cast<size_t>(frame.function - program.functions.data())];
}

}  // namespace wb::replay
