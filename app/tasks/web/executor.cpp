// In a browser an executor borrows a thread from the pool while it has work.
#include "tasks/executor.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

#include "platform/web/thread_pool.hpp"

namespace wb::tasks {
namespace {

struct Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::function<void()>> waiting;
    bool running = false;

    // Does nothing if another thread is at it.
    void run() {
        std::unique_lock lock(mutex);
        if (std::exchange(running, true)) return;
        while (!waiting.empty()) {
            std::function<void()> work = std::move(waiting.front());
            waiting.pop_front();
            lock.unlock();
            std::exchange(work, nullptr)();
            lock.lock();
        }
        running = false;
        changed.notify_all();
    }
    bool idle() const { return waiting.empty() && !running; }
};

}  // namespace

struct Executor::State {
    std::shared_ptr<Queue> queue = std::make_shared<Queue>();  // the pool may come to it after the executor has gone
};

Executor::Executor() : state_(std::make_unique<State>()) {}

// The pool's thread may be one that cannot start while the window's thread waits, so work that has not begun is done
// here.
Executor::~Executor() {
    Queue& queue = *state_->queue;
    queue.run();
    std::unique_lock lock(queue.mutex);
    queue.changed.wait(lock, [&] { return queue.idle(); });
}

void Executor::post(std::function<void()> work) {
    std::unique_lock lock(state_->queue->mutex);
    const bool was_idle = state_->queue->idle();
    state_->queue->waiting.push_back(std::move(work));
    lock.unlock();
    if (was_idle) platform::run_on_pool([queue = state_->queue] { queue->run(); });
}

void Executor::wait_until_idle(std::chrono::milliseconds max_wait) {
    Queue& queue = *state_->queue;
    std::unique_lock lock(queue.mutex);
    queue.changed.wait_for(lock, max_wait, [&] { return queue.idle(); });
}

}  // namespace wb::tasks
