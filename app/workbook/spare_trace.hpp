// The memory of the latest trace that was let go. Touching fresh memory can cost more than a launch does.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "trace/trace.hpp"

namespace wb::workbook {

// Copies share one spare, and any thread may use them.
class SpareTrace {
public:
    Trace take() const {
        const std::scoped_lock lock(held_->mutex);
        return std::exchange(held_->trace, {});
    }

    // The outcome's trace becomes the spare when the last pointer to it goes.
    template <class Outcome>
    std::shared_ptr<Outcome> share(Outcome outcome) const {
        return {new Outcome(std::move(outcome)), [held = held_](Outcome* done) {
                    const std::unique_ptr<Outcome> owned(done);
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

}  // namespace wb::workbook
