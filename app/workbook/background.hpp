// A thread that cares only for the newest job. A newer job replaces one that is waiting, and cancels one that is
// running. Jobs must not throw, and speak the dialect of whoever submitted them.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "text/dialect.hpp"

namespace wb::workbook {

// False if `cancel` came first. A job that starts with it leaves the cores alone while its input is still changing.
inline bool pause(std::chrono::milliseconds time, const std::stop_token& cancel) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, cancel, time, [] { return false; });
    return !cancel.stop_requested();
}

template <class Result>
class Background {
public:
    using Job = std::function<Result(const std::stop_token&)>;

    // `on_result` is called on the background thread.
    explicit Background(std::function<void()> on_result)
        : on_result_(std::move(on_result)), thread_([this](const std::stop_token& quit) { work(quit); }) {}
    ~Background() { submit({}); }
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    // An empty job only drops the earlier ones.
    void submit(Job job) {
        const std::scoped_lock lock(mutex_);
        cancel_.request_stop();
        ++newest_;
        owed_ = static_cast<bool>(job);
        waiting_ = std::move(job);
        dialect_ = dialect();
        result_.reset();
        changed_.notify_all();
    }

    // The newest job's result, once. Waits for it no longer than `patience`.
    std::optional<Result> take(std::chrono::milliseconds patience = {}) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, patience, [&] { return result_ || !owed_; });
        owed_ = owed_ && !result_;
        return std::exchange(result_, std::nullopt);
    }

    // Whether a result is still to be taken. Only for the thread that submits.
    bool busy() const { return owed_; }

private:
    void work(const std::stop_token& quit) {
        std::unique_lock lock(mutex_);
        while (changed_.wait(lock, quit, [&] { return static_cast<bool>(waiting_); })) {
            const Job job = std::exchange(waiting_, {});
            const uint64_t number = newest_;
            const Speaking speaking(dialect_);
            cancel_ = {};
            const std::stop_token token = cancel_.get_token();
            lock.unlock();
            Result result = job(token);
            lock.lock();
            if (number != newest_) continue;
            result_ = std::move(result);
            changed_.notify_all();
            on_result_();
        }
    }

    std::function<void()> on_result_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    Job waiting_;
    Dialect dialect_ = Dialect::Cuda;
    std::optional<Result> result_;
    std::stop_source cancel_;
    uint64_t newest_ = 0;
    bool owed_ = false;
    std::jthread thread_;  // last, so that it is joined while the rest is still there
};

}  // namespace wb::workbook
