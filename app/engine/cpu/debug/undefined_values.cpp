#include "engine/cpu/debug/undefined_values.hpp"

#include "engine/cpu/block.hpp"
#include "engine/cpu/decode/flow.hpp"
#include "engine/cpu/decode/uses.hpp"
#include "ptx/library.hpp"

namespace wb::cpu {
namespace {

// Where the two ways of the branch at `at` have joined again.
uint32_t end_of_branch(const std::vector<Op>& code, uint32_t at) {
    uint32_t end = at + 1;
    for (; at < end; ++at)
        if (code[at].control == Control::Branch || code[at].control == Control::Jump)
            end = std::max({end, code[at].target, code[at].other});
    return end;
}

}  // namespace

UndefinedValues::UndefinedValues(const Program& program, const std::vector<Registers>& functions)
    : program_(program), flows_(program.code.size()) {
    for (const Registers& function : functions) study(function);
}

void UndefinedValues::study(const Registers& function) {
    std::map<std::string, uint32_t> numbers;
    const auto number_of = [&](const std::string& key) {
        return numbers.try_emplace(key, numbers.size()).first->second;
    };
    const auto note = [&](std::vector<Operand>& list, const ptx::Operand& operand) {
        for (const ptx::Operand& each : elements_in(operand))
            list.push_back({number_of(each.key), function.value_of(each)});
    };
    FunctionFacts& facts = facts_.emplace_back();
    for (const ptx::Variable& v : function.source.parameters) facts.parameters.push_back(number_of(v.key));
    for (const ptx::Variable& v : function.source.results) facts.results.push_back(number_of(v.key));
    // clang keeps OpenCL's variables in local memory, which has its own check.
    if (function.source.line != 0 && !program_.module->opencl)
        for (const std::string& key : read_before_assigned(function.source)) facts.unset.push_back(number_of(key));
    possible_ |= !facts.unset.empty();

    for (const auto& [at, in] : function.instructions) {
        Flow& flow = flows_[at].emplace();
        const std::string& opcode = in->opcode;
        const bool passes = in->has("param") || in->has("param::func");
        const bool assigns = opcode == "call" ? in->operands[0].name.empty()
                                              : opcode != "bra" && (has_result(*in) || (opcode == "st" && passes));
        for (const ptx::Operand& operand : in->operands) {
            if (operand.form == ptx::Operand::Form::Address && !passes) {
                flow.address = {number_of(operand.key), function.value_of(operand)};
                flow.offset = operand.bits;
            } else if (opcode != "call" || operand.name.empty()) {
                note(assigns && &operand == in->operands.data() ? flow.writes : flow.reads, operand);
            }
        }
        if (opcode == "bra" && in->guard) note(flow.reads, *in->guard);
        if (flow.address && !in->types().empty()) flow.bytes = in->types().front().bytes;

        // The compiler itself starts from an undefined word when it packs small values.
        if (opcode == "prmt" || opcode == "bfi") flow.reads.clear();
        const bool prints = opcode == "st" && !passes && function.next_callee(*in) == "vprintf";
        flow.role = opcode == "mov"                                         ? Role::Move
                    : opcode == "st" && passes && in->operands[0].bits != 0 ? Role::Append
                    : opcode == "mul" || opcode == "and"                    ? Role::Absorbing
                    : opcode == "selp"                                      ? Role::Select
                    : opcode == "shfl"                                      ? Role::Shuffle
                    : opcode == "call" && !ptx::calls_mathematics(*in)      ? Role::Call
                    : opcode == "bra" && in->guard                          ? Role::Branch
                    : !flow.address                                         ? Role::Compute
                    : opcode == "ld"                                        ? Role::Load
                    : opcode == "st" && !prints                             ? Role::Store
                                                                            : Role::Sink;
        possible_ |= flow.role == Role::Shuffle;
    }
    facts.count = static_cast<uint32_t>(numbers.size());
}

void UndefinedValues::restart() {
    seen_ = false;
    shadows_.clear();
    warps_.clear();
    memory_.clear();
}

const UndefinedValues::FunctionFacts& UndefinedValues::facts_of(const Frame& frame) const {
    return facts_[static_cast<size_t>(frame.function - program_.functions.data())];
}

UndefinedValues::Shadow& UndefinedValues::shadow_of(const Frame& frame) {
    Shadow& shadow = shadows_[&frame];
    shadow.resize(facts_of(frame).count);
    return shadow;
}

void UndefinedValues::enter(const Warp& warp) {
    const Frame& frame = *warp.frame;
    const FunctionFacts& facts = facts_of(frame);
    seen_ |= !facts.unset.empty();
    if (!seen_) return;
    Shadow& shadow = shadow_of(frame);
    for (Taint& taint : shadow) taint.lanes &= ~warp.active;
    for (const uint32_t number : facts.unset) shadow[number].assign({kAllLanes}, warp.active);
    if (frame.caller == nullptr) {
        warps_[&warp].branched.lanes &= ~warp.active;
    } else if (const std::optional<Flow>& call = flows_[frame.call_at]) {
        for (size_t i = 0; i < std::min(call->reads.size(), facts.parameters.size()); ++i)
            shadow[facts.parameters[i]].assign(shadow_of(*frame.caller)[call->reads[i].number], warp.active);
    }
}

void UndefinedValues::leave(const Warp& warp) {
    const Frame& frame = *warp.frame;
    if (WarpState& state = warps_[&warp]; state.branch_frame == &frame) state.branched.lanes &= ~warp.active;
    if (frame.caller == nullptr) return;
    const std::optional<Flow>& call = flows_[frame.call_at];
    const std::vector<uint32_t>& results = facts_of(frame).results;
    for (size_t i = 0; call && i < std::min(call->writes.size(), results.size()); ++i)
        shadow_of(*frame.caller)[call->writes[i].number].assign(shadow_of(frame)[results[i]], warp.active);
}

void UndefinedValues::executing(const Warp& warp, uint32_t at) {
    if (at == warp.frame->function->entry) enter(warp);
    if (!seen_) return;
    const Control control = program_.code[at].control;
    if (control == Control::Return) return leave(warp);
    if (const std::optional<Flow>& flow = flows_[at]) return follow(warp, at, *flow);
    if (control != Control::Collective) return;
    // A shuffle's instruction is listed with its last operation, after the lanes have met.
    while (!flows_[at]) ++at;
    if (const std::optional<Flow>& flow = flows_[at]; flow && flow->role == Role::Shuffle)
        warps_[&warp].offered.assign(shadow_of(*warp.frame)[flow->reads[0].number], warp.active);
}

void UndefinedValues::shuffled(const Warp& warp, const Op& op) {
    const uint32_t* members = warp.in<uint32_t>(op.slot[1]);
    WarpState& state = warps_[&warp];
    Taint received;
    for_lanes(warp.active, [&](unsigned lane) {
        const unsigned from = warp.shuffled_from[lane];
        if (((members[lane] & warp.meeting) >> from & 1) == 0)
            received.add({1U << lane, warp.line_at(op), static_cast<int>(from)});
        else if ((state.offered.lanes >> from & 1) != 0)
            received.add({1U << lane, state.offered.line, state.offered.absent_lane});
    });
    state.received.assign(received, warp.active);
    seen_ |= received.lanes != 0;
}

void UndefinedValues::follow(const Warp& warp, uint32_t at, const Flow& flow) {
    Shadow& shadow = shadow_of(*warp.frame);
    WarpState& state = warps_[&warp];
    if (state.branch_frame == warp.frame && at >= state.branch_end) state.branched.lanes &= ~warp.active;
    if (flow.address) return access(warp, at, flow);

    Taint result;
    for (const Operand& each : flow.reads) result.add(shadow[each.number].only(warp.active));
    if (result.lanes != 0 && result.line == 0 && flow.role != Role::Move) result.line = warp.line_at(program_.code[at]);
    if (flow.role == Role::Branch) return branch(warp, at, result);
    if (flow.role == Role::Shuffle) result = state.received;
    if (flow.role == Role::Call) result = {};
    if (flow.role == Role::Append) result.add(shadow[flow.writes[0].number]);
    // Zero times anything is zero.
    for (const Operand& each : flow.reads)
        if (flow.role == Role::Absorbing && result.lanes != 0 && each.value)
            result.lanes &= ~(each.value->zero_lanes(warp) & ~shadow[each.number].lanes);
    if (flow.role == Role::Select && result.lanes != 0) {
        const std::optional<Value>& choice = flow.reads[2].value;
        const uint32_t second = choice ? choice->zero_lanes(warp) : 0;
        result.lanes &= (shadow[flow.reads[0].number].lanes & ~second) | (shadow[flow.reads[1].number].lanes & second) |
                        shadow[flow.reads[2].number].lanes;
    }
    result.add(state.branched.only(warp.active));
    for (const Operand& each : flow.writes) shadow[each.number].assign(result, warp.active);
}

void UndefinedValues::branch(const Warp& warp, uint32_t at, const Taint& condition) {
    if (condition.absent_lane < 0) return report(warp, at, condition);
    WarpState& state = warps_[&warp];
    if (state.branched.lanes == 0) {
        state.branch_frame = warp.frame;
        state.branch_end = end_of_branch(program_.code, at);
    }
    state.branched.add(condition);
}

void UndefinedValues::access(const Warp& warp, uint32_t at, const Flow& flow) {
    if (!flow.address) return;
    Shadow& shadow = shadow_of(*warp.frame);
    report(warp, at, shadow[flow.address->number]);
    const std::optional<Value>& base = flow.address->value;
    // Calls `visit` for each of `lanes` whose access stays in local or shared memory, and returns the other lanes.
    const auto in_own_memory = [&](uint32_t lanes, size_t element, auto visit) {
        for_lanes(base && base->wide && flow.role != Role::Sink ? lanes : 0, [&](unsigned lane) {
            const uint64_t place = base->in(warp, lane) + flow.offset + element * flow.bytes;
            const bool shared = address::window_of(place) == address::kShared;
            if (!shared && (address::window_of(place) < address::kFrames || place >= address::kHeapBase)) return;
            visit(lane, std::pair(shared ? warp.block.first_thread : warp.thread(lane), place));
            lanes &= ~(1U << lane);
        });
        return lanes;
    };
    for (size_t i = 0; i < flow.reads.size(); ++i) {
        Taint value = shadow[flow.reads[i].number];
        value.add(warps_[&warp].branched);
        if (value.lanes == 0 && memory_.empty()) continue;
        if (value.line == 0) value.line = warp.line_at(program_.code[at]);
        report(warp, at, value.only(in_own_memory(warp.active, i, [&](unsigned lane, auto key) {
            memory_.erase(memory_.lower_bound(key), memory_.lower_bound({key.first, key.second + flow.bytes}));
            if ((value.lanes >> lane & 1) != 0) memory_[key] = value;
        })));
    }
    for (size_t i = 0; i < flow.writes.size(); ++i) {
        Taint loaded;
        in_own_memory(memory_.empty() ? 0 : warp.active, i, [&](unsigned lane, auto key) {
            if (const auto found = memory_.find(key); found != memory_.end())
                loaded.add({1U << lane, found->second.line, found->second.absent_lane});
        });
        shadow[flow.writes[i].number].assign(loaded, warp.active);
    }
}

void UndefinedValues::report(const Warp& warp, uint32_t at, const Taint& taint) const {
    const uint32_t lanes = taint.lanes & warp.active;
    if (lanes == 0) return;
    warp.block.worker.report(
        {.kind = FaultKind::UninitializedRead,
         .detail = taint.absent_lane < 0 ? FaultDetail::UnsetVariable : FaultDetail::AbsentLane,
         .actor = {warp.thread(first_lane(lanes)), taint.line != 0 ? taint.line : warp.line_at(program_.code[at])},
         .space = Space::Local,
         .offset = std::max(taint.absent_lane, 0),
         .count = static_cast<uint64_t>(std::popcount(lanes))});
}

}  // namespace wb::cpu
