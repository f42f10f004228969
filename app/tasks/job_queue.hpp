// Background work of which every job matters, such as writing files. Jobs run one at a time and in order, and each
// reports how it ended. All calls come from one thread.
#pragma once

#include <deque>
#include <mutex>
#include <string>

#include "tasks/executor.hpp"

namespace wb::tasks {

// Is given the message of what a job threw, or an empty string if the job succeeded.
using OnDone = std::function<void(const std::string& error)>;

class JobQueue {
public:
    // `wake` is called on the background thread when `update` has something to report.
    explicit JobQueue(std::function<void()> wake) : wake_(std::move(wake)) {}

    // The job runs even if the queue is destroyed first, but `on_done` is then not called.
    void submit(std::function<void()> job, OnDone on_done);
    void update();  // calls `on_done` for each job that has ended
    void finish();  // waits for every job, and for those that an `on_done` submits
    bool busy() const { return !unreported_.empty(); }

private:
    std::function<void()> wake_;
    std::deque<OnDone> unreported_;
    std::mutex mutex_;
    std::deque<std::string> errors_;  // one for each of the first of `unreported_`
    Executor executor_;               // last, so that its work ends while the rest is still there
};

}  // namespace wb::tasks
