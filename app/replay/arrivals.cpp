#include "replay/arrivals.hpp"

#include "replay/variable_map.hpp"

namespace wb::replay {

Arrivals::Arrivals(const ReplayInput& input) : program_(input.program.get()), sites_(program_->code.size()) {
    const VariableMap map(input);
    std::map<const ptx::Instruction*, Site> described;
    for (const FunctionMap& function : map.functions)
        for (size_t i = 0; i < function.points.size(); ++i)
            described[&function.code->body[i]] = {function.points[i].statement,
                                                  function.call_of(function.points[i].scope)};
    // Only the last operation of an instruction names it.
    const ptx::Instruction* instruction = nullptr;
    for (size_t at = sites_.size(); at-- > 0;) {
        const cpu::Origin& origin = program_->origins[at];
        if (origin.instruction != nullptr || program_->code[at].control != cpu::Control::None)
            instruction = origin.instruction;
        const auto found = described.find(instruction);
        sites_[at] = found != described.end() ? found->second : Site{map.statements.first_line(origin.line)};
    }
}

void Arrivals::running(const cpu::Warp& warp, const cpu::Op& op) {
    const cpu::Frame* frame = warp.frame;
    auto at = static_cast<uint32_t>(&op - program_->code.data());
    if (at == frame->function->entry) places_.erase(frame);
    // Library code counts as the call that led to it.
    for (; program_->origins[at].line == 0 && frame->caller != nullptr; frame = frame->caller) at = frame->call_at;
    if (sites_[at].statement == 0) return;
    latest_ = at;
    if (start_frame_ != nullptr) return;
    start_frame_ = frame;
    start_ = at;
}

void Arrivals::finish(Step& step) {
    if (start_frame_ == nullptr) return;
    step.statement = sites_[start_].statement;
    cpu::Lanes<Place>& places = places_[std::exchange(start_frame_, nullptr)][sites_[start_].call];
    cpu::for_lanes(step.lanes, [&](unsigned lane) {
        Place& place = places[lane];
        if (place.statement != step.statement) place = {step.statement, start_, UINT32_MAX};
        if (start_ >= place.first && start_ < place.last) step.arriving |= 1U << lane;
        place.last = latest_;
    });
}

}  // namespace wb::replay
