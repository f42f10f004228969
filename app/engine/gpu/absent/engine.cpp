// The GPU engine of a build that has none. It finds no GPU, and says why.
#include "engine/gpu/engine.hpp"

#include "text/text.hpp"

namespace wb::gpu {

struct Engine::State {
    Device device{.why_not = tr("Running on a real GPU needs Warpbook's desktop program.")};
};

Engine::Engine() : state_(std::make_unique<State>()) {}
Engine::~Engine() = default;

const Device& Engine::device() { return state_->device; }

JobResult Engine::run(const LaunchJob& /*job*/, const std::stop_token& /*cancel*/,
                      const std::function<Trace()>& /*recycled*/) {
    return {.error = device().why_not};
}

}  // namespace wb::gpu
