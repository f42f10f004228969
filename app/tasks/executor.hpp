// The seam for running work in the background. Everything else in this folder is built on it, and each platform
// implements it in one file, such as desktop/executor.cpp.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>

namespace wb::tasks {

// Runs what is posted to it away from the caller's thread, one function at a time and in order.
class Executor {
public:
    Executor();
    ~Executor();  // waits for all that was posted
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;

    // From any thread. `work` must not throw: LatestJob and JobQueue are for work that may.
    void post(std::function<void()> work);
    // Returns when nothing is left to run, or after `max_wait`.
    void wait_until_idle(std::chrono::milliseconds max_wait);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Sleeps, and returns false if `cancel` came first. A job that starts with it leaves the cores alone while its input
// is still changing.
bool pause(std::chrono::milliseconds time, const std::stop_token& cancel);

}  // namespace wb::tasks
