#include "replay/thread_terms.hpp"

#include <re2/re2.h>

#include "engine/cpu/address.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

using Form = ptx::Operand::Form;
namespace address = cpu::address;

std::string special_name(const std::string& ptx_name) {
    static const std::map<std::string_view, std::string> names = {
        {"%tid", "threadIdx"}, {"%ctaid", "blockIdx"}, {"%ntid", "blockDim"},  {"%nctaid", "gridDim"},
        {"%laneid", "lane"},   {"%warpid", "warp"},    {"WARP_SZ", "warpSize"}};
    const size_t dot = std::min(ptx_name.find('.'), ptx_name.size());
    const auto found = names.find(std::string_view(ptx_name).substr(0, dot));
    return found == names.end() ? "" : found->second + ptx_name.substr(dot);
}

// PTX's names give away the width: %rd and %fd are the wide ones.
bool is_wide(const ptx::Operand& target, const ptx::Instruction& instruction) {
    const std::vector<ptx::Type> types = instruction.types();
    return target.name.starts_with("%rd") || target.name.starts_with("%fd") ||
           (!target.name.starts_with("%r") && !target.name.starts_with("%p") && !types.empty() &&
            types.front().bytes == 8);
}

}  // namespace

void ThreadTerms::clear() {
    query_.reset();
    registers_.clear();
    frames_.clear();
    latest_.clear();
}

int64_t ThreadTerms::read(const cpu::Warp& warp, cpu::Slot slot, bool wide) const {
    return wide ? static_cast<int64_t>(warp.in<uint64_t>(slot)[lane_])
                : static_cast<int32_t>(warp.in<uint32_t>(slot)[lane_]);
}

TermPointer ThreadTerms::term_of(const cpu::Warp& warp, const ptx::Operand& operand) const {
    if (operand.name.empty()) return number(static_cast<int64_t>(operand.bits));
    const auto held = registers_.find({warp.frame->depth, operand.key});
    if (held == registers_.end()) return pointer(0);  // a variable's address
    return held->second.term ? held->second.term : number(read(warp, held->second.slot, false));
}

void ThreadTerms::pass(uint32_t from_depth, const std::vector<cpu::Extent>& from, uint32_t to_depth,
                       const std::vector<cpu::Extent>& to) {
    for (size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
        const uint64_t source = address::of_frame(from_depth, true) + from[i].offset,
                       target = address::of_frame(to_depth, true) + to[i].offset;
        frames_.erase(frames_.lower_bound(target), frames_.lower_bound(target + to[i].bytes));
        for (auto at = frames_.lower_bound(source); at != frames_.end() && at->first < source + from[i].bytes; ++at)
            frames_[target + at->first - source] = at->second;
    }
}

// OpenCL's get_global_id(0) and the like stand for themselves, as threadIdx.x does.
void ThreadTerms::name_query(uint32_t depth, const cpu::Origin& origin, const cpu::CallSite& call) {
    static const RE2 query(R"(_Z\d+(get_[a-z_]+)j)");
    std::string name;
    if (origin.instruction == nullptr || origin.instruction->operands.size() != 3 ||
        !RE2::FullMatch(origin.instruction->operands[1].name, query, &name))
        return;
    const auto axis = frames_.find(address::of_frame(depth, true) + call.arguments.at(0).offset);
    if (axis != frames_.end()) query_ = {depth, fmt::format("{}({})", name, axis->second->value)};
}

void ThreadTerms::finish_query(const cpu::Frame& frame) {
    const uint32_t offset = frame.function->results.at(0).offset;
    const auto value = read_as<int64_t>(&frame.params[lane_ * frame.function->param_bytes + offset]);
    frames_[address::of_frame(frame.depth, true) + offset] = named(query_->name, value);
    query_.reset();
}

void ThreadTerms::name_variables(const cpu::Warp& warp, const ptx::Instruction& in, bool has_run) {
    using enum ptx::SourceType::Kind;
    if (variables_ == nullptr || variables_->of(*warp.frame).code == nullptr) return;
    const FunctionMap& function = variables_->of(*warp.frame);
    const FunctionMap::Point& point = function.points[function.index_of(in)];
    for (const FunctionMap::Assignment& each : has_run ? point.after : point.before) {
        const ptx::SourceVariable& declared = function.variables[each.variable];
        const auto kind = variables_->plain(declared.type).kind;
        if (each.from.pieces.size() != 1 || (kind != Signed && kind != Unsigned)) continue;
        const auto held = registers_.find({warp.frame->depth, each.from.pieces.front().name});
        if (held == registers_.end() || std::exchange(held->second.is_variable, true)) continue;
        TermPointer& term = held->second.term;
        if (!term) term = number(read(warp, held->second.slot, false));
        // A copy on the way round a loop, or an argument of the same name, is nothing new.
        if (!term->is_pointer && term->names != declared.name)
            term = variable(declared.name, held->second.line, term, latest_[&declared]);
        latest_[&declared] = term;
    }
}

void ThreadTerms::about_to(const cpu::Warp& warp, const cpu::Op& op, const cpu::Origin& origin) {
    if (origin.instruction != nullptr) name_variables(warp, *origin.instruction, false);
    const cpu::Program& program = *input_.program;
    const cpu::Frame& frame = *warp.frame;
    if (op.control == cpu::Control::Call) {
        const uint64_t callee = warp.in<uint64_t>(op.slot[0])[lane_] - address::of_function(0);
        if (callee < program.functions.size())
            pass(frame.depth, program.calls[op.aux].arguments, frame.depth + 1, program.functions[callee].parameters);
        name_query(frame.depth, origin, program.calls[op.aux]);
    } else if (op.control == cpu::Control::Return && frame.caller != nullptr) {
        if (query_ && query_->depth + 1 == frame.depth) finish_query(frame);
        pass(frame.depth, frame.function->results, frame.depth - 1,
             program.calls[program.code[frame.call_at].aux].results);
    } else if (op.control != cpu::Control::None && origin.instruction != nullptr) {
        forget_results(warp, origin);
        name_variables(warp, *origin.instruction, true);
    }
}

void ThreadTerms::forget_results(const cpu::Warp& warp, const cpu::Origin& origin) {
    if (origin.writes.empty()) return;
    const ptx::Operand& result = origin.instruction->operands.front();
    const std::span targets = result.items.empty() ? std::span(&result, 1) : std::span(result.items);
    for (size_t i = 0; i < targets.size(); ++i)
        registers_[{warp.frame->depth, targets[i].key}] = {
            nullptr, origin.writes[std::min(i, origin.writes.size() - 1)], origin.line};
}

TermPointer ThreadTerms::parameter(const ptx::Operand& at, int64_t value) const {
    const std::vector<ptx::Variable>& all = input_.program->kernel->parameters;
    const auto index = static_cast<size_t>(std::ranges::find(all, at.key, &ptx::Variable::key) - all.begin());
    if (index == all.size() || all[index].is_array) return nullptr;
    // A whole program passes its pointers as plain bytes.
    const bool points = std::ranges::any_of(buffers_, [&](const BufferSpec& spec) {
        return spec.address != 0 && static_cast<uint64_t>(value) - spec.address <= spec.bytes();
    });
    return points || std::holds_alternative<BufferSpec>(input_.launch.arguments[index])
               ? pointer(value)
               : named(input_.parameter_names[index], value);
}

// Null where the result cannot be followed.
TermPointer ThreadTerms::follow_memory(const cpu::Warp& warp, const cpu::Origin& origin, const ptx::Operand& at,
                                       int64_t value) {
    const ptx::Instruction& in = *origin.instruction;
    if (const TermPointer given = warp.frame->depth == 0 ? parameter(at, value) : nullptr) return given;
    if (in.has("shared") || origin.reads.empty()) return nullptr;
    const bool in_register = registers_.contains({warp.frame->depth, at.key});
    const uint64_t place =
        static_cast<uint64_t>(in_register ? term_of(warp, at)->value : read(warp, origin.reads.front(), true)) +
        at.bits;
    if (in.opcode == "st") {
        const ptx::Operand& stored = in.operands[1];
        const std::span values = stored.items.empty() ? std::span(&stored, 1) : std::span(stored.items);
        for (size_t i = 0; i < values.size(); ++i)
            frames_[place + i * in.types().at(0).bytes] = term_of(warp, values[i]);
        return nullptr;
    }
    const auto stored = frames_.find(place);
    const bool still_there =
        stored != frames_.end() && static_cast<uint32_t>(stored->second->value) == static_cast<uint32_t>(value);
    return still_there ? with_value(stored->second, value) : nullptr;
}

TermPointer ThreadTerms::follow_arithmetic(const cpu::Warp& warp, const ptx::Instruction& in, int64_t value) const {
    static const std::map<std::string_view, std::string> signs = {
        {"add", "+"},  {"sub", "-"}, {"mul", "*"}, {"div", "/"}, {"rem", "%"},   {"shl", "<<"},
        {"shr", ">>"}, {"and", "&"}, {"or", "|"},  {"xor", "^"}, {"min", "min"}, {"max", "max"}};
    const std::vector<ptx::Type> types = in.types();
    if (std::ranges::any_of(types, &ptx::Type::is_float) || in.has("hi") || in.has("sat") || in.operands.size() < 2 ||
        !in.operands[1].items.empty())
        return nullptr;
    const auto arg = [&](size_t i) { return term_of(warp, in.operands[i]); };
    if (const auto sign = signs.find(in.opcode); sign != signs.end()) return apply(sign->second, arg(1), arg(2), value);
    if (in.opcode == "mad") {
        const auto product =
            static_cast<int64_t>(static_cast<uint64_t>(arg(1)->value) * static_cast<uint64_t>(arg(2)->value));
        return apply("+", apply("*", arg(1), arg(2), product), arg(3), value);
    }
    if (in.opcode == "neg") return apply("-", number(0), arg(1), value);
    if (in.opcode == "selp") return arg(1)->value == value ? arg(1) : arg(2);
    if (in.opcode != "mov" && in.opcode != "cvt" && in.opcode != "cvta") return nullptr;
    if (const std::string name = special_name(in.operands[1].name); !name.empty()) return named(name, value);
    const TermPointer source = arg(1);
    if (source->is_pointer) {
        const bool is_variable = !registers_.contains({warp.frame->depth, in.operands[1].key});
        if (is_variable && in.operands[1].name.starts_with('%')) return nullptr;
        return apply("+", source, number(is_variable ? static_cast<int64_t>(in.operands[1].bits) : 0), value);
    }
    // A conversion that loses bits is not something that the expression would show.
    return static_cast<uint32_t>(source->value) == static_cast<uint32_t>(value) ? with_value(source, value) : nullptr;
}

void ThreadTerms::executed(const cpu::Warp& warp, const cpu::Origin& origin, const std::optional<std::string>& cell) {
    const ptx::Instruction& in = *origin.instruction;
    const ptx::Operand& result = in.operands.front();
    const bool has_result = origin.writes.size() == 1 && result.form == Form::Name;
    const int64_t value = has_result ? read(warp, origin.writes.front(), is_wide(result, in)) : 0;
    const auto at = std::ranges::find(in.operands, Form::Address, &ptx::Operand::form);
    const TermPointer term = cell                      ? (cell->empty() ? nullptr : named(*cell, value))
                             : at != in.operands.end() ? follow_memory(warp, origin, *at, value)
                             : has_result              ? follow_arithmetic(warp, in, value)
                                                       : nullptr;
    forget_results(warp, origin);
    if (has_result) registers_[{warp.frame->depth, result.key}].term = term ? term : number(value);
    name_variables(warp, in, true);
}

}  // namespace wb::replay
