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

    // The result is always that of this very key. A quick one is waited for.
    QueryResult<Value> ask(const Key& key, typename LatestJob<Pointer>::Job work) {
        constexpr std::chrono::milliseconds kMoment{4};
        if (key == key_) return result_;
        key_ = key;
        result_ = {};
        job_.submit(std::move(work));
        update(kMoment);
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
    LatestJob<Pointer> job_;
};

}  // namespace wb::tasks
