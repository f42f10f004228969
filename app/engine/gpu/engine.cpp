#include "engine/gpu/engine.hpp"

#include "engine/gpu/messages.hpp"
#include "platform/system.hpp"
#include "platform/worker.hpp"
#include "text/text.hpp"

namespace wb::gpu {

struct Engine::State {
    platform::WorkerProcess worker{platform::program_path("warpbook-gpu"),
                                   platform::WorkerProcess::WhenCancelled::Finishes};
    std::optional<Device> device;
};

Engine::Engine() : state_(std::make_unique<State>()) {}
Engine::~Engine() = default;

const Device& Engine::device() {
    std::optional<Device>& found = state_->device;
    if (found) return *found;
    try {
        state_->worker.ask("", {}, [&](auto& answer) { answer(found.emplace()); });
    } catch (const platform::ProcessError& error) {
        found = {.why_not = error.what()};
    }
    return *found;
}

JobResult Engine::run(const LaunchJob& job, const std::stop_token& cancel, const std::function<Trace()>& recycled) {
    if (!device().usable()) return {.error = device().why_not};
    JobResult result;
    try {
        state_->worker.ask(platform::to_message(job), {.cancel = cancel}, [&](auto& answer) {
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
