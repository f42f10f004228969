// The memory of the latest trace that was let go. Touching fresh memory can cost more than a launch does.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "trace/trace.hpp"

namespace wb::launch {

// Copies share one spare, and any thread may use them.
class SpareTrace {
public:
    Trace take() const {
        const std::scoped_lock lock(held_->mutex);
        return std::exchange(held_->trace, {});
    }

    // The result's trace becomes the spare when the last pointer to it goes.
    template <class LaunchResult>
    std::shared_ptr<LaunchResult> share(LaunchResult result) const {
        return {new LaunchResult(std::move(result)), [held = held_](LaunchResult* done) {
                    const std::unique_ptr<LaunchResult> owned(done);
                    const std::scoped_lock lock(held->mutex);
                    Trace& trace = done->traced.trace;
                    if (!trace.blocks.empty() || !trace.buffers.empty()) std::swap(held->trace, trace);
                }};
    }

private:
    struct Held {
        std::mutex mutex;
        Trace trace;
    };
    std::shared_ptr<Held> held_ = std::make_shared<Held>();
};

}  // namespace wb::launch
