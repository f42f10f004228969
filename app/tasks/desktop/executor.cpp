// On the desktop each executor has a thread of its own, which starts with the first work.
#include "tasks/executor.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace wb::tasks {

struct Executor::State {
    std::mutex mutex;
    std::condition_variable_any changed;
    std::deque<std::function<void()>> waiting;
    bool running = false;
    std::jthread thread;  // last, so that it is joined while the rest is still there

    void run(const std::stop_token& quit) {
        std::unique_lock lock(mutex);
        while (changed.wait(lock, quit, [&] { return !waiting.empty(); })) {
            std::function<void()> work = std::move(waiting.front());
            waiting.pop_front();
            running = true;
            lock.unlock();
            work();
            work = nullptr;  // what it holds may post more work as it is destroyed
            lock.lock();
            running = false;
            changed.notify_all();
        }
    }
};

Executor::Executor() : state_(std::make_unique<State>()) {}
Executor::~Executor() = default;

void Executor::post(std::function<void()> work) {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->thread.joinable())
        state_->thread = std::jthread([state = state_.get()](const std::stop_token& quit) { state->run(quit); });
    state_->waiting.push_back(std::move(work));
    state_->changed.notify_all();
}

void Executor::wait_until_idle(std::chrono::milliseconds max_wait) {
    std::unique_lock lock(state_->mutex);
    state_->changed.wait_for(lock, max_wait, [&] { return state_->waiting.empty() && !state_->running; });
}

}  // namespace wb::tasks
