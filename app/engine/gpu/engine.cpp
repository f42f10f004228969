#include "engine/gpu/engine.hpp"

#include "engine/gpu/messages.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::gpu {

std::string reason_to_withhold(const std::vector<Fault>& faults) {
    for (const Fault& fault : faults) {
        if (fault.kind == FaultKind::BarrierDivergence)
            return tr("Not sent to the GPU: threads that wait at the wrong barrier can hang it.");
        if (fault.detail == Detail::CallDepth)
            return tr("Not sent to the GPU: the recursion would overflow its stack.");
        const bool misses = fault.kind == FaultKind::OutOfBounds || fault.kind == FaultKind::Misaligned;
        if (misses && (fault.space == Space::Local || fault.space == Space::Constant || fault.size == 0))
            return tr(
                "Not sent to the GPU: Warpbook cannot drop stray calls, or stray accesses to local or constant memory, "
                "there.");
        // The heap's names start with a bracket.
        if (misses && fault.subject.starts_with('('))
            return tr("Not sent to the GPU: a stray access or a bad free could corrupt its heap.");
    }
    return {};
}

Engine::Engine() : worker_(platform::program_path("warpbook-gpu"), platform::WorkerProcess::WhenCancelled::Finishes) {}

const Device& Engine::device() {
    if (device_) return *device_;
    try {
        worker_.ask("", {}, [&](auto& answer) { answer(device_.emplace()); });
    } catch (const platform::ProcessError& error) {
        device_ = {.why_not = error.what()};
    }
    return *device_;
}

Result Engine::run(const Job& job, const std::stop_token& cancel, const std::function<Trace()>& recycled) {
    if (!device().usable()) return {.error = device().why_not};
    Result result;
    try {
        worker_.ask(platform::to_message(job), {.cancel = cancel}, [&](auto& answer) {
            if (recycled) result.trace.buffers = recycled().buffers;
            answer(result);
        });
    } catch (const platform::ProcessError& error) {
        result.error = error.what();
    } catch (const std::bad_alloc&) {
        result.error = tr("This computer has too little memory to trace the launch.");
    }
    return result;
}

}  // namespace wb::gpu
