#include "replay/thread_watch.hpp"

#include <algorithm>

#include "engine/cpu/block.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

// For a variable that nothing reads nvcc gives the one value, and no instruction that sets it. Nothing if the source
// does not make that plain.
std::optional<uint32_t> line_that_assigns(const Statements& source, const ptx::SourceVariable& variable) {
    constexpr uint32_t kFurthest = 1000;
    const std::string assigns = variable.name + " =";
    if (variable.is_parameter || source.says(variable.line, {assigns}) ||
        !source.says(variable.line, {variable.name + " ;", variable.name + " ,"}))
        return 0;
    const uint32_t end = source.end_of_block(variable.line);
    for (uint32_t line = variable.line + 1; line < std::min(end, variable.line + kFurthest); ++line)
        if (source.text(line).starts_with(" " + assigns) && source.end_of_block(line) == end &&
            !source.text(line - 1).ends_with(") ") && !source.text(line - 1).ends_with(" else "))
            return line;
    return std::nullopt;
}

}  // namespace

void ThreadWatch::finish_instruction(Call& call, const FunctionMap& function, const cpu::Frame& frame) {
    const FunctionMap::Point& done = function.points[*call.at];
    const bool has_value = !done.copies || (*done.copies != FunctionMap::kNone && call.has_value[*done.copies]);
    for (const uint32_t written : done.writes) call.has_value[written] = has_value;
    for (const FunctionMap::Assignment& each : done.after) assign(call, function, frame, each);
}

void ThreadWatch::assign(Call& call, const FunctionMap& function, const cpu::Frame& frame,
                         const FunctionMap::Assignment& what) {
    Value& value = call.values[what.variable];
    value.place = &what.from;
    value.pieces.clear();
    for (const uint32_t number : what.registers)
        value.pieces.push_back(number != FunctionMap::kNone && call.has_value[number]
                                   ? std::optional(function.registers[number].in(frame, lane_))
                                   : std::nullopt);
    using enum ptx::SourceType::Kind;
    const ptx::SourceVariable& variable = function.variables[what.variable];
    if (const auto kind = map_->plain(variable.type).kind;
        calculating_ && calculating_->depth == frame.depth && calculating_->scope == function.call_of(variable.scope) &&
        what.registers.size() == 1 && kind != Pointer && kind != Reference)
        calculation_.assigned(what.registers.front(), kind == Unsigned);
}

uint32_t ThreadWatch::advance(const cpu::Warp& warp, const ptx::Instruction& in) {
    const cpu::Frame& frame = *warp.frame;
    const FunctionMap& function = map_->of(frame);
    calls_.resize(frame.depth + 1);
    if (calculating_ && frame.depth < calculating_->depth) calculating_.reset();
    if (function.code == nullptr) return 0;
    Call& call = calls_.back();
    if (call.at) {
        finish_instruction(call, function, frame);
    } else {
        call.has_value.resize(function.registers.size());
        call.values.resize(function.variables.size());
        call.visits.resize(function.scopes.size());
    }
    const uint32_t at = function.index_of(in);
    const FunctionMap::Point& point = function.points[at];
    call.at = at;
    // The variables of a scope that the thread has left have no value when it comes back.
    for (; !function.is_within(point.scope, call.scope); call.scope = function.scopes[call.scope].parent) {
        call.visits[call.scope] = {};
        for (size_t i = 0; i < call.values.size(); ++i)
            if (function.variables[i].scope == call.scope && !function.variables[i].is_parameter)
                call.values[i].place = nullptr;
    }
    call.scope = point.scope;
    for (const FunctionMap::Assignment& each : point.before) assign(call, function, frame, each);

    const uint32_t own = function.call_of(point.scope);
    Visit& visit = call.visits[own];
    const bool comes = point.statement != 0 && (point.statement != visit.statement || at == visit.began_at);
    call.has_just_come = comes || (call.has_just_come && function.code->body[at - (at > 0 ? 1 : 0)].in_prologue);
    if (comes) {
        visit = {point.statement, at};
        ++visits_[point.statement];
    }
    // A loop that starts above the place where the visit began has its body on other lines.
    const bool turns = point.statement != 0 && std::exchange(call.went_round, false) && !comes && at > visit.began_at;
    turn_ = visit.turn += turns ? 1 : 0;
    if (calculating_ && calculating_->depth == frame.depth) {
        if (!function.is_within(own, calculating_->scope) || (comes && own == calculating_->scope))
            calculating_.reset();
        else if (own == calculating_->scope)
            calculation_.follow(function, in, frame, lane_);
    }
    return comes || turns ? point.statement : 0;
}

uint64_t ThreadWatch::visits(uint32_t line) const {
    const auto found = visits_.find(map_->statements.first_line(line));
    return found == visits_.end() ? 0 : found->second;
}

void ThreadWatch::begin_calculation(const cpu::Warp& warp, const ptx::Instruction& in) {
    const FunctionMap& function = map_->of(*warp.frame);
    if (function.code == nullptr) return;
    calculating_ = {warp.frame->depth, function.call_of(calls_.back().scope)};
    calculation_.follow(function, in, *warp.frame, lane_);
}

void ThreadWatch::go_round(uint32_t depth) {
    if (depth < calls_.size()) calls_[depth].went_round = true;
    if (calculating_ && depth <= calculating_->depth) calculating_.reset();
}

// Nothing for a variable that is not the thread's own to show, such as an array in shared memory.
std::optional<Variable> ThreadWatch::value_of(const cpu::Warp& warp, const cpu::Frame& frame, uint32_t number,
                                              const std::set<std::string>& written_shared) const {
    using enum ptx::Location::Kind;
    const FunctionMap& function = map_->of(frame);
    const ptx::SourceVariable& variable = function.variables[number];
    const Value& value = calls_[frame.depth].values[number];
    const ptx::Location& place = value.place != nullptr ? *value.place : variable.home;
    const VariableReader reader(*map_, warp, lane_);
    if (place.kind == Constant) {
        const auto from = value.place != nullptr ? std::optional(0U) : line_that_assigns(map_->statements, variable);
        if (!from) return std::nullopt;
        if (*from >= function.code->body[*calls_[frame.depth].at].line) return reader.read(variable.type, {});
        return reader.read(variable.type, {std::as_bytes(std::span(&place.value, 1))});
    }
    if (place.kind != Memory) {
        if (place.kind == Unknown && (variable.is_parameter || value.place != nullptr)) return std::nullopt;
        Bytes bytes;
        std::vector<uint8_t> written;
        for (size_t i = 0; value.place != nullptr && i < value.pieces.size(); ++i) {
            const ptx::Location::Piece& piece = place.pieces[i];
            bytes.resize(piece.offset + sizeof(uint64_t));
            write_as(&bytes[piece.offset], value.pieces[i].value_or(0));
            written.resize(piece.offset);
            written.resize(bytes.size(), value.pieces[i] ? 1 : 0);
        }
        return reader.read(variable.type, {bytes, written});
    }
    const std::vector<ptx::Variable>& parameters = function.code->parameters;
    const auto parameter =
        static_cast<size_t>(std::ranges::find(parameters, place.symbol, &ptx::Variable::name) - parameters.begin());
    if (is_in_frame(place))
        return reader.read(variable.type, reader.at(cpu::address::of_frame(frame.depth, false) + place.value));
    if (parameter < parameters.size()) {
        const uint64_t address =
            frame.depth == 0
                ? cpu::address::of_region(cpu::address::kParameterRegion) + map_->program.parameters[parameter].offset
                : cpu::address::of_frame(frame.depth, true) + frame.function->parameters[parameter].offset;
        return reader.read(variable.type, reader.at(address + place.value));
    }
    const auto shared = std::ranges::find(warp.block.shared, variable.name, &cpu::Region::name);
    if (shared == warp.block.shared.end() || map_->plain(variable.type).kind == ptx::SourceType::Kind::Array)
        return std::nullopt;
    return reader.read(variable.type, written_shared.contains(variable.name) ? HeldBytes{shared->bytes} : HeldBytes{});
}

void ThreadWatch::describe(const cpu::Warp& warp, const std::set<std::string>& written_shared,
                           ThreadVariables& into) const {
    const cpu::Frame* frame = warp.frame;
    while (frame != nullptr && !calls_[frame->depth].at) frame = frame->caller;
    if (frame == nullptr) return;
    const FunctionMap& function = map_->of(*frame);
    const Call& call = calls_[frame->depth];
    const Statements& source = map_->statements;
    const uint32_t own = function.call_of(call.scope),
                   statement = source.first_line(function.code->body[*call.at].line);
    into.function = function.scopes[own].function;
    into.variables.clear();

    std::vector<uint32_t> order;
    for (uint32_t i = 0; i < function.variables.size(); ++i)
        if (const ptx::SourceVariable& each = function.variables[i];
            function.is_within(call.scope, each.scope) && function.call_of(each.scope) == own && !each.name.empty() &&
            !each.name.starts_with("__") &&
            (!function.last_lines.contains(i) || statement <= function.last_lines.at(i)))
            order.push_back(i);
    std::ranges::stable_sort(order, {}, [&](uint32_t i) {
        return std::pair(!function.variables[i].is_parameter, function.variables[i].line);
    });
    for (const uint32_t number : order) {
        const ptx::SourceVariable& declared = function.variables[number];
        const uint32_t declared_in = declared.is_parameter ? 0 : source.first_line(declared.line);
        if (declared_in > statement) continue;
        std::optional<Variable> variable = value_of(warp, *frame, number, written_shared);
        // On its own line a variable exists once it has a value. Only a loop comes back to that line with it.
        if (!variable || (declared_in == statement &&
                          (!variable->has_value || (call.has_just_come && !source.says(statement, {"for"})))))
            continue;
        variable->name = declared.name;
        variable->declared_line = declared.line;
        variable->is_parameter = declared.is_parameter;
        std::erase_if(into.variables, [&](const Variable& outer) { return outer.name == declared.name; });
        into.variables.push_back(std::move(*variable));
    }
}

}  // namespace wb::replay
