#include "replay/replay_observer.hpp"

#include "engine/cpu/engine.hpp"

namespace wb::replay {

Trace run_watched(const ReplayInput& input, cpu::Observer& observer, const std::stop_token& cancel,
                  ThreadNumber favoured) {
    Launch launch = input.launch;
    launch.checks = false;
    Trace trace;
    cpu::Engine().run(*input.program, launch, trace,
                      {.cancel = cancel,
                       .observer = &observer,
                       .step_budget = input.step_budget,
                       .favoured = favoured,
                       .only_blocks = input.only_blocks});
    return trace;
}

const cpu::Origin& ReplayObserver::origin_of(const cpu::Op& op) const {
    return input.program->origins[static_cast<size_t>(&op - input.program->code.data())];
}

Scalar ReplayObserver::element_of(const cpu::Op& op, std::string_view memory) const {
    // An asynchronous copy only moves words.
    const std::vector<ptx::Type> types = origin_of(op).part_of->types();
    ptx::Type type = types.empty() ? ptx::Type{} : types.front();
    // clang moves floats as bits.
    for (const auto* variables : {&input.program->module->variables, &input.program->kernel->variables})
        for (const ptx::Variable& v : *variables)
            if (v.space == ptx::StateSpace::Shared && v.type.is_float() && ptx::source_name(v.name) == memory)
                type = v.type;
    if (type.kind == ptx::Kind::Float && type.bytes >= 4) return type.bytes == 4 ? Scalar::Float : Scalar::Double;
    return std::array{Scalar::UChar, Scalar::UShort, Scalar::Int, Scalar::Long}[std::bit_width(type.bytes / 2U)];
}

void ReplayObserver::restart() {
    step_ = {};
    barriers_ = 0;
    begin();
}

void ReplayObserver::executing(const cpu::Warp& warp, const cpu::Op& op) {
    op_ = &op;
    // Jumps carry the line of whatever came before them, and would show it twice.
    if (op.control == cpu::Control::Loop) step_.lanes = 0;
    if (op.control == cpu::Control::Loop || op.control == cpu::Control::Jump) return jumping(warp, op);
    const Step now{warp.thread(0), warp.active, warp.line_at(op), barriers_};
    if (now != step_ && (now.line != 0 || now.first_thread != step_.first_thread || step_.lanes == 0))
        stepped(step_ = now);
    about_to(warp, op);
}

void ReplayObserver::accessed(const cpu::Warp& warp, const cpu::Op& op, const cpu::MemoryRequest& request) {
    const cpu::Region& region = *request.region;
    cpu::for_lanes(request.lanes, [&](unsigned lane) {
        lane_accessed(warp, op,
                      {warp.thread(lane), input.program->sites[op.site].access, region.name, region.space,
                       request.offset[lane], request.size, &region.bytes[request.offset[lane]]});
    });
}

void ReplayObserver::strayed(const cpu::Warp& warp, unsigned lane, const Fault& fault) {
    lane_accessed(warp, *op_,
                  {warp.thread(lane), fault.actor.access, fault.subject, fault.space, fault.offset, fault.size});
}

}  // namespace wb::replay
