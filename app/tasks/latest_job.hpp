// Background work of which only the newest job matters. A newer job replaces one that is waiting, and cancels one that
// is running. A job runs in the dialect of the thread that submitted it, and all calls come from that thread.
#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "tasks/executor.hpp"
#include "tasks/job_error.hpp"
#include "text/dialect.hpp"

namespace wb::tasks {

// What a job returned, or else the message of what it threw.
template <class Value>
struct Expected {
    std::optional<Value> value;
    std::string error;
};

template <class Value>
class LatestJob {
public:
    using Job = std::function<Value(const std::stop_token&)>;

    // `wake` is called on the background thread when there is something to take.
    explicit LatestJob(std::function<void()> wake) : wake_(std::move(wake)) {}
    ~LatestJob() { cancel(); }
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;

    void submit(Job job) {
        replace(std::move(job));
        executor_.post([this] { run_waiting(); });
    }

    // Drops every job, and any result that has not been taken.
    void cancel() { replace({}); }

    // How the newest job ended, once. Waits for it no longer than `max_wait`.
    std::optional<Expected<Value>> take(std::chrono::milliseconds max_wait = {}) {
        if (busy_ && max_wait.count() > 0) executor_.wait_until_idle(max_wait);
        const std::scoped_lock lock(mutex_);
        busy_ = busy_ && !finished_;
        return std::exchange(finished_, std::nullopt);
    }

    // Whether a result is still to be taken.
    bool busy() const { return busy_; }

private:
    void replace(Job job) {
        const std::scoped_lock lock(mutex_);
        std::exchange(stop_, {}).request_stop();
        busy_ = static_cast<bool>(job);
        waiting_ = std::move(job);
        dialect_ = dialect();
        finished_.reset();
    }

    void run_waiting() {
        std::unique_lock lock(mutex_);
        const Job job = std::exchange(waiting_, {});
        if (!job) return;
        const DialectScope dialect_scope(dialect_);
        const std::stop_token token = stop_.get_token();
        lock.unlock();
        Expected<Value> result;
        result.error = run_and_catch([&] { result.value = job(token); });
        lock.lock();
        if (token.stop_requested()) return;
        finished_ = std::move(result);
        wake_();
    }

    std::function<void()> wake_;
    std::mutex mutex_;
    Job waiting_;
    Dialect dialect_ = Dialect::Cuda;
    std::optional<Expected<Value>> finished_;
    std::stop_source stop_;
    bool busy_ = false;
    Executor executor_;  // last, so that its work ends while the rest is still there
};

}  // namespace wb::tasks
