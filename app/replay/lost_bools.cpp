#include "replay/lost_bools.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/text.hpp"

namespace wb::replay {
namespace {

class BoolFinder {
public:
    BoolFinder(FunctionMap& function, const VariableMap& map, ptx::TypeId boolean)
        : function_(function), map_(map), boolean_(boolean) {}

    void run() {
        std::map<std::pair<uint32_t, uint32_t>, std::vector<uint32_t>> made;  // by call and statement
        for (const ptx::Instruction& in : function_.code->body)
            if (const uint32_t at = function_.index_of(in); makes_bool(in) && !is_accounted_for(in))
                made[{function_.call_of(function_.points[at].scope), map_.statements.first_line(in.line)}].push_back(
                    at);
        for (const auto& [where, instructions] : made) assign(where.second, instructions);
    }

private:
    void assign(uint32_t statement, std::vector<uint32_t> instructions) {
        // The same value may be made twice in a row.
        const auto condition = [&](uint32_t at) { return function_.code->body[at].operands.back().key; };
        instructions.erase(std::ranges::unique(instructions, {}, condition).begin(), instructions.end());
        std::vector<uint32_t> targets, computed;
        for (const auto& [name, is_copy] : assigned_in(statement))
            if (const auto found = variable(name, instructions.back(), statement)) {
                targets.push_back(*found);
                if (!is_copy) computed.push_back(*found);
            }
        // A copy of a number is a condition, and a copy of a bool is not.
        if (targets.size() > instructions.size() && !computed.empty()) targets = computed;
        if (targets.size() == 1) instructions = {instructions.back()};
        for (size_t i = 0; i < targets.size(); ++i) {
            // Where they cannot be paired, a variable is better left out than shown with its old value.
            const bool is_paired = targets.size() == instructions.size();
            FunctionMap::Point& point = function_.points[is_paired ? instructions[i] : instructions.front()];
            point.after.push_back(
                is_paired ? FunctionMap::Assignment{targets[i], {ptx::Location::Kind::Registers, {{}}}, point.writes}
                          : FunctionMap::Assignment{targets[i]});
        }
    }

    bool makes_bool(const ptx::Instruction& in) const {
        return in.opcode == "selp" && in.has("u16") && !in.in_header && in.operands[1].name.empty() &&
               in.operands[2].name.empty() && function_.points[function_.index_of(in)].writes.size() == 1;
    }

    // It is stored in memory, or the debug information does give it to a variable.
    bool is_accounted_for(const ptx::Instruction& made) const {
        const std::vector<ptx::Instruction>& body = function_.code->body;
        const uint32_t at = function_.index_of(made), result = function_.points[at].writes.front();
        const auto takes = [&](const FunctionMap::Assignment& each) {
            return std::ranges::count(each.registers, result) != 0;
        };
        if (std::ranges::any_of(function_.points[at].after, takes) || at + 1 == body.size()) return true;
        const FunctionMap::Point& next = function_.points[at + 1];
        const ptx::Instruction& in = body[at + 1];
        return std::ranges::any_of(next.before, takes) ||
               (in.line == made.line && !in.located &&
                ((next.copies == result && !next.after.empty()) ||
                 (in.opcode == "st" && in.operands.back().key == made.operands.front().key)));
    }

    // In their order, each with whether it is given only a literal or another name.
    std::vector<std::pair<std::string, bool>> assigned_in(uint32_t statement) const {
        static const RE2 assignment(R"((\S+) ([A-Za-z_\x80-\xFF]\S*) ([-+*&|^]?=|\(|\{) )", RE2::Latin1);
        static const RE2 plain(R"(\w+ [;,)}])", RE2::Latin1);
        const std::string text = ";" + map_.statements.text(statement);
        std::vector<std::pair<std::string, bool>> names;
        std::string_view rest = text, before, name, sign;
        while (RE2::FindAndConsume(&rest, assignment, &before, &name, &sign)) {
            std::string_view value = rest;
            if (before != "." && before != "->" && (sign.ends_with('=') || before == "bool"))
                names.emplace_back(name, sign.size() == 1 && RE2::Consume(&value, plain));
            rest = std::string_view(text).substr(static_cast<size_t>(sign.data() - text.data()));
        }
        return names;
    }

    // The nearest declaration of that name above, if it is a bool in a register.
    std::optional<uint32_t> variable(const std::string& name, uint32_t at, uint32_t statement) {
        const uint32_t scope = function_.points[at].scope;
        std::optional<uint32_t> known;
        for (uint32_t i = 0; i < function_.variables.size(); ++i)
            if (const ptx::SourceVariable& each = function_.variables[i];
                each.name == name && map_.statements.first_line(each.line) <= statement &&
                function_.is_within(scope, each.scope) && function_.call_of(each.scope) == function_.call_of(scope) &&
                (!known || each.line > function_.variables[*known].line))
                known = i;
        const uint32_t top = known ? function_.variables[*known].line : first_line_of(function_.call_of(scope));
        const RE2 declaration(R"( (?:bool|auto) (?:const )?(?:[^;]* , )?)" + RE2::QuoteMeta(name) + " [=;,({]",
                              RE2::Latin1);
        for (uint32_t line = statement; line > top || (line == top && !known && line != 0); --line)
            if (map_.statements.first_line(line) == line && map_.statements.end_of_block(line) >= statement &&
                RE2::PartialMatch(map_.statements.text(line), declaration))
                return declare(name, line, at);
        if (!known) return std::nullopt;
        const ptx::SourceVariable& found = function_.variables[*known];
        const bool fits = map_.plain(found.type).bytes == 1 && found.home.kind != ptx::Location::Kind::Memory;
        return fits ? known : std::nullopt;
    }

    uint32_t first_line_of(uint32_t call) const {
        if (call == 0) return function_.code->line;
        return function_.code->body[function_.scopes[call].begin].line;
    }

    // Its block may have no scope of its own either, so its last line is kept too.
    uint32_t declare(const std::string& name, uint32_t line, uint32_t at) {
        const std::vector<ptx::Instruction>& body = function_.code->body;
        const uint32_t last = map_.statements.end_of_block(line), call = function_.call_of(function_.points[at].scope);
        uint32_t scope = function_.points[at].scope;
        for (const ptx::Instruction& in : body)
            if (const FunctionMap::Point& point = function_.points[function_.index_of(in)];
                point.statement >= line && point.statement < last && function_.call_of(point.scope) == call)
                while (!function_.is_within(point.scope, scope)) scope = function_.scopes[scope].parent;
        function_.variables.push_back({name, boolean_, line, scope});
        function_.last_lines[static_cast<uint32_t>(function_.variables.size() - 1)] = last;
        return static_cast<uint32_t>(function_.variables.size() - 1);
    }

    FunctionMap& function_;
    const VariableMap& map_;
    ptx::TypeId boolean_;
};

}  // namespace

void restore_lost_bools(FunctionMap& function, const VariableMap& map, ptx::TypeId boolean) {
    BoolFinder(function, map, boolean).run();
}

}  // namespace wb::replay
