// A question that is answered in the background, and again only when it changes. A view simply asks in every frame.
#pragma once

#include "tasks/latest_job.hpp"

namespace wb::tasks {

// While the work goes on, there is neither a value nor an error.
template <class Value>
struct QueryResult {
    std::shared_ptr<const Value> value;
    std::string error;
};

template <class Key, class Value>
class CachedQuery {
public:
    using Pointer = std::shared_ptr<const Value>;

    explicit CachedQuery(const std::function<void()>& wake) : job_(wake) {}

    // The result is always that of this very key. It is waited for a moment, unless the last one took longer than that.
    QueryResult<Value> ask(const Key& key, typename LatestJob<Pointer>::Job work) {
        constexpr std::chrono::milliseconds kMoment{4};
        if (key == key_) return result_;
        key_ = key;
        result_ = {};
        const bool waits = is_quick_;
        job_.submit([this, kMoment, job = std::move(work)](const std::stop_token& cancel) {
            const auto start = std::chrono::steady_clock::now();
            Pointer value = job(cancel);
            if (!cancel.stop_requested()) is_quick_ = std::chrono::steady_clock::now() - start < kMoment;
            return value;
        });
        if (waits) update(kMoment);
        return result_;
    }

    void update(std::chrono::milliseconds max_wait = {}) {
        if (auto ended = job_.take(max_wait)) result_ = {ended->value.value_or(nullptr), std::move(ended->error)};
    }

    // If the work failed, the next `ask` does it again.
    void forget_error() {
        if (!result_.error.empty()) key_.reset();
    }

    bool busy() const { return job_.busy(); }

private:
    std::optional<Key> key_;
    QueryResult<Value> result_;
    std::atomic<bool> is_quick_ = true;
    LatestJob<Pointer> job_;
};

}  // namespace wb::tasks
