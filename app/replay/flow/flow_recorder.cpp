#include "replay/flow/flow_recorder.hpp"

#include "engine/cpu/memory.hpp"
#include "replay/replay_observer.hpp"

namespace wb::replay {

using cpu::for_lanes;
using cpu::Op;
using cpu::Warp;

ArrayFinder::ArrayFinder(const std::vector<Array>& arrays) {
    for (uint32_t i = 0; i < arrays.size(); ++i) {
        std::vector<uint32_t>& known = arrays[i].is_shared() ? shared_ : others_;
        known.resize(std::max<size_t>(known.size(), arrays[i].region + 1), RegionSources::kUnnamed);
        known[arrays[i].region] = i;
    }
}

FlowRecorder::FlowRecorder(const ReplayInput& input, const std::vector<Array>& arrays, size_t max_bytes, bool goes_on)
    : input_(input),
      arrays_(arrays),
      array_of_(arrays),
      rules_(*input.program),
      max_bytes_(max_bytes),
      goes_on_(goes_on) {}

std::optional<FlowGraph> FlowRecorder::record(const std::stop_token& cancel) {
    run_watched(input_, *this, cancel);
    return std::move(graph_);
}

void FlowRecorder::restart() {
    graph_.emplace();
    frames_.clear();
    last_frame_ = {nullptr, nullptr};
    warps_.clear();
    blocks_.clear();
    regions_.clear();
    loaded_ = {};
    operations_ = 0;
}

FrameSources& FlowRecorder::sources_in(const cpu::Frame& frame) {
    if (last_frame_.first != &frame) last_frame_ = {&frame, &frames_[&frame]};
    return *last_frame_.second;
}

RegionSources FlowRecorder::empty_region(const cpu::Region& region) const {
    const uint32_t array = array_of_(region);
    return {array, array == RegionSources::kUnnamed ? 1 : size_of(arrays_[array].spec.type),
            region.space == Space::Shared};
}

FlowRecorder::BlockSources& FlowRecorder::sources_in(const cpu::Block& block) {
    BlockSources& sources = blocks_[&block];
    if (sources.shared.empty())
        for (const cpu::Region& region : block.shared) sources.shared.push_back(empty_region(region));
    if (std::exchange(sources.number, block.number) != block.number)
        for (RegionSources& region : sources.shared) region.clear();
    return sources;
}

RegionSources& FlowRecorder::sources_in(const Warp& warp, const cpu::Region& region) {
    if (region.space == Space::Shared) return sources_in(warp.block).shared[region.index];
    if (regions_.empty())
        for (const cpu::Region& each : warp.block.run.regions) regions_.push_back(empty_region(each));
    return regions_[region.index];
}

// The whole warp enters a frame together, since no thread is favoured.
void FlowRecorder::enter(const Warp& warp) {
    const cpu::Frame& frame = *warp.frame;
    const cpu::Program& program = *input_.program;
    FrameSources& own = sources_in(frame);
    const uint32_t registers = rules_.registers[static_cast<size_t>(frame.function - program.functions.data())];
    if (own.registers.size() < registers) own.registers.resize(registers);
    for (uint32_t i = 0; i < registers; ++i) own.registers[i].lanes = 0;
    own.locals.clear();
    own.params.clear();
    own.conditions.lanes = 0;
    if (frame.caller != nullptr)
        own.params.copy(frames_[frame.caller].params, program.calls[program.code[frame.call_at].aux].arguments,
                        frame.function->parameters, warp.active);
}

void FlowRecorder::leave(const Warp& warp) {
    const cpu::Frame& frame = *warp.frame;
    if (frame.caller == nullptr) return;
    FrameSources& own = sources_in(frame);
    for_lanes(own.conditions.lanes & warp.active, [&](unsigned lane) {
        for (const cpu::Extent& result : frame.function->results) {
            std::pair<FlowNode, FlowNode> last{kNoSource, own.conditions.values[lane]};
            for (uint32_t at = result.offset; at < result.offset + result.bytes; ++at) {
                if (const FlowNode held = own.params.at(lane, at); held != last.first)
                    last = {held, graph_->join(held, own.conditions.values[lane])};
                own.params.set(lane, at, last.second);
            }
        }
    });
    const cpu::Program& program = *input_.program;
    frames_[frame.caller].params.copy(own.params, frame.function->results,
                                      program.calls[program.code[frame.call_at].aux].results, warp.active);
}

void FlowRecorder::executing(const Warp& warp, const Op& op) {
    constexpr uint32_t kOperationsBetweenLooks = 1024;
    if (op.control != cpu::Control::Jump && op.control != cpu::Control::Loop) ++operations_;
    if (graph_ && operations_ % kOperationsBetweenLooks == 0 && graph_->bytes() > max_bytes_) {
        graph_.reset();
        if (!goes_on_) throw cpu::AbandonAttempt{};
    }
    if (!graph_) return;
    if (&op == &input_.program->code[warp.frame->function->entry]) enter(warp);
    if (op.control == cpu::Control::Return) return leave(warp);
    const FlowRule& rule = rule_of(op);
    if (op.control == cpu::Control::Collective || op.control == cpu::Control::Barrier) return meet(warp, op, rule);
    if (rule.completes) complete(warp, op, rule);
}

void FlowRecorder::meet(const Warp& warp, const Op& op, const FlowRule& rule) {
    using Role = FlowRule::Role;
    if (rule.role == Role::None) return;
    const std::vector<LaneSources>& registers = sources_in(*warp.frame).registers;
    if (rule.role == Role::BarrierVote) {
        const LaneSources& vote = registers[rule.reads.back()];
        FlowNode& votes = sources_in(warp.block).votes;
        return for_lanes(vote.lanes & warp.active,
                         [&](unsigned lane) { votes = graph_->join(votes, graph_->whole(vote.of(lane))); });
    }
    const LaneSources& given = registers[rule.reads.front()];
    LaneSources& offered = warps_[&warp].offered;
    for_lanes(warp.active, [&](unsigned lane) {
        offered.set(lane, rule.role == Role::Shuffle ? offering(warp, op, lane, given.of(lane)) : given.of(lane));
    });
}

void FlowRecorder::answered(const Warp& warp, const Op& op) {
    if (!graph_) return;
    WarpSources& own = warps_[&warp];
    const bool shuffles = rule_of(op).role == FlowRule::Role::Shuffle;
    std::pair<uint32_t, FlowNode> gathered;  // from these lanes
    for_lanes(warp.active, [&](unsigned lane) {
        const unsigned from = warp.shuffled_from[lane];
        if (shuffles) return own.received.set(lane, (warp.meeting >> from & 1) != 0 ? own.offered.of(from) : kNoSource);
        if (const uint32_t members = warp.in<uint32_t>(op.slot[1])[lane] & warp.meeting; members != gathered.first) {
            gathered = {members, kNoSource};
            for_lanes(members, [&](unsigned each) {
                gathered.second = graph_->join(gathered.second, graph_->whole(own.offered.of(each)));
            });
        }
        own.received.set(lane, gathered.second);
    });
}

void FlowRecorder::passed_barrier(const cpu::Block& block) {
    BlockSources& sources = sources_in(block);
    sources.verdict = std::exchange(sources.votes, kNoSource);
}

// Before the last operation of an instruction, which may overwrite the choice of a select.
void FlowRecorder::complete(const Warp& warp, const Op& op, const FlowRule& rule) {
    using Role = FlowRule::Role;
    FrameSources& frame = sources_in(*warp.frame);
    switch (rule.role) {
        case Role::Compute:
        case Role::Select:
            return compute(warp, rule);
        case Role::Move:
            return move(warp, rule);
        case Role::LibraryCall:
            return call_library(warp, op);
        case Role::LibraryBranch: {
            const LaneSources& condition = frame.registers[rule.reads.front()];
            return for_lanes(condition.lanes & warp.active, [&](unsigned lane) {
                frame.conditions.set(lane, graph_->join(frame.conditions.of(lane), graph_->whole(condition.of(lane))));
            });
        }
        case Role::Shuffle:
        case Role::Gather:
            // The second result of a shuffle only says whether its lane was in range.
            for (size_t i = 0; i < rule.writes.size(); ++i)
                frame.registers[rule.writes[i]].assign(
                    i == 0 || rule.role == Role::Gather ? warps_[&warp].received : LaneSources{}, warp.active);
            break;
        case Role::BarrierVote:
            for_lanes(warp.active, [&, verdict = sources_in(warp.block).verdict](unsigned lane) {
                frame.registers[rule.writes[0]].set(lane, verdict);
            });
            break;
        default:
            break;
    }
    frame.registers[0].lanes = 0;
}

void FlowRecorder::compute(const Warp& warp, const FlowRule& rule) {
    std::vector<LaneSources>& registers = sources_in(*warp.frame).registers;
    uint32_t sourced = 0;
    for (const FlowRule::Register read : rule.reads) sourced |= registers[read].lanes & warp.active;
    for_lanes(sourced, [&](unsigned lane) {
        FlowNode node = kNoSource;
        if (rule.role == FlowRule::Role::Select && rule.choice) {
            node = graph_->whole(registers[rule.reads[rule.choice->in(warp, lane) != 0 ? 0 : 1]].of(lane));
            if (rule.counts_choice) node = graph_->join(node, graph_->whole(registers[rule.reads[2]].of(lane)));
        } else {
            for (const FlowRule::Register read : rule.reads)
                node = graph_->join(node, graph_->whole(registers[read].of(lane)));
        }
        for (const FlowRule::Register written : rule.writes) registers[written].set(lane, node);
    });
    for (const FlowRule::Register written : rule.writes) registers[written].lanes &= sourced | ~warp.active;
    registers[0].lanes = 0;
}

// `mov` also joins narrow registers into a wide one, and splits one.
void FlowRecorder::move(const Warp& warp, const FlowRule& rule) {
    std::vector<LaneSources>& registers = sources_in(*warp.frame).registers;
    if (rule.reads.size() == 1 && rule.writes.size() == 1) {
        if (rule.writes[0] != 0) registers[rule.writes[0]].assign(registers[rule.reads[0]], warp.active);
        return;
    }
    if (rule.element_bytes > sizeof(uint64_t)) return compute(warp, rule);
    const uint32_t read_bytes = rule.element_bytes / static_cast<uint32_t>(rule.reads.size()),
                   written_bytes = rule.element_bytes / static_cast<uint32_t>(rule.writes.size());
    for_lanes(warp.active, [&](unsigned lane) {
        for (uint32_t i = 0; i < rule.writes.size(); ++i) {
            FlowGraph::ByteSources bytes{};
            for (uint32_t byte = 0, at = i * written_bytes; byte < written_bytes; ++byte, ++at)
                bytes[byte] = graph_->byte(registers[rule.reads[at / read_bytes]].of(lane), at % read_bytes);
            if (rule.writes[i] != 0) registers[rule.writes[i]].set(lane, graph_->pack(bytes, written_bytes));
        }
    });
}

void FlowRecorder::call_library(const Warp& warp, const Op& op) {
    AreaSources& params = sources_in(*warp.frame).params;
    const cpu::CallSite& site = input_.program->calls[op.aux];
    for_lanes(warp.active, [&](unsigned lane) {
        FlowNode node = kNoSource;
        for (const cpu::Extent& argument : site.arguments) node = graph_->join(node, params.at(lane, argument.offset));
        for (const cpu::Extent& result : site.results)
            for (uint32_t i = 0; i < result.bytes; ++i) params.set(lane, result.offset + i, node);
    });
}

// What a lane did not load, because it missed or read a kernel's parameter, has no source.
void FlowRecorder::executed(const Warp& warp, const Op& op) {
    using Role = FlowRule::Role;
    const FlowRule& rule = rule_of(op);
    const bool samples = rule.role == Role::Sample;
    if (!graph_ || (!samples && rule.role != Role::Load && rule.role != Role::Atomic && rule.role != Role::Copy))
        return;
    if (rule.role == Role::Copy ? !std::exchange(has_copied_, false) : !rule.completes) return;
    std::vector<LaneSources>& registers = sources_in(*warp.frame).registers;
    for (size_t i = 0; i < rule.writes.size(); ++i)
        if (rule.writes[i] != 0) registers[rule.writes[i]].assign(loaded_[samples ? 0 : i], warp.active);
    for (LaneSources& element : loaded_) element.lanes &= ~warp.active;
}

// One lane's access of `size` bytes. `load(at, bytes)` and `store(at, bytes, value)` count `at` from its start.
void FlowRecorder::transfer(const Warp& warp, const Op& op, unsigned lane, uint32_t size, auto load, auto store) {
    using Role = FlowRule::Role;
    const FlowRule& rule = rule_of(op);
    const Access access = input_.program->sites[op.site].access;
    const uint32_t bytes = std::min(rule.element_bytes, size);
    const auto operand = [&](size_t index) { return sources_in(*warp.frame).registers[rule.reads[index]].of(lane); };
    for (uint32_t at = 0; at < size; at += bytes) {
        const size_t element = (rule.offset + at) / rule.element_bytes % kMaxElements;
        LaneSources& held = loaded_[element];
        if (rule.role == Role::Sample) {
            loaded_[0].set(lane, graph_->join(loaded_[0].of(lane), graph_->whole(load(at, bytes))));
        } else if (access == Access::Read && bytes < rule.element_bytes) {
            held.set(lane, graph_->join(held.of(lane), load(at, bytes)));
        } else if (access == Access::Read && (rule.role == Role::Load || rule.role == Role::Copy)) {
            held.set(lane, load(at, bytes));
        } else if (access == Access::Write) {
            has_copied_ = rule.role == Role::Copy;
            store(at, bytes, rule.role == Role::Store ? operand(element) : has_copied_ ? held.of(lane) : kNoSource);
        } else if (rule.role == Role::Atomic) {
            held.set(lane, load(at, bytes));
            FlowNode node = rule.replaces ? kNoSource : graph_->whole(held.of(lane));
            for (size_t i = 0; i < rule.reads.size(); ++i)
                if (!rule.is_vector || i == element) node = graph_->join(node, graph_->whole(operand(i)));
            store(at, bytes, node);
        }
    }
}

void FlowRecorder::accessed(const Warp& warp, const Op& op, const cpu::MemoryRequest& request) {
    if (!graph_ || request.region == warp.block.run.regions.data() + cpu::address::kParameterRegion) return;
    RegionSources& region = sources_in(warp, *request.region);
    const Access access = input_.program->sites[op.site].access;
    cpu::in_atomic_order(access == Access::Atomic ? input_.launch.seed : 0, warp.thread(0), request.lanes,
                         [&](unsigned lane) {
                             const uint32_t offset = request.offset[lane];
                             transfer(
                                 warp, op, lane, request.size,
                                 [&](uint32_t at, uint32_t bytes) { return region.load(*graph_, offset + at, bytes); },
                                 [&](uint32_t at, uint32_t bytes, FlowValue value) {
                                     region.store(*graph_, offset + at, bytes, value, warp.thread(lane));
                                 });
                         });
}

void FlowRecorder::accessed_frame(const Warp& warp, const Op& op, unsigned lane, const cpu::FrameRequest& at) {
    if (!graph_) return;
    FrameSources& frame = sources_in(*at.frame);
    AreaSources& area = at.params ? frame.params : frame.locals;
    transfer(
        warp, op, lane, at.size,
        [&](uint32_t from, uint32_t bytes) {
            FlowGraph::ByteSources sources{};
            for (uint32_t i = 0; i < bytes; ++i) sources[i] = area.at(lane, at.offset + from + i);
            return graph_->pack(sources, bytes);
        },
        [&](uint32_t from, uint32_t bytes, FlowValue value) {
            for (uint32_t i = 0; i < bytes; ++i) area.set(lane, at.offset + from + i, graph_->byte(value, i));
        });
}

}  // namespace wb::replay
