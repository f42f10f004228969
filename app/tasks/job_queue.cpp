#include "tasks/job_queue.hpp"

#include <utility>

#include "tasks/job_error.hpp"
#include "text/dialect.hpp"

namespace wb::tasks {

void JobQueue::submit(std::function<void()> job, OnDone on_done) {
    executor_.post([this, work = std::move(job), chosen = dialect()] {
        const DialectScope dialect_scope(chosen);
        std::string error = run_and_catch(work);
        const std::scoped_lock lock(mutex_);
        errors_.push_back(std::move(error));
        wake_();
    });
    unreported_.push_back(std::move(on_done));
}

void JobQueue::update() {
    std::unique_lock lock(mutex_);
    const std::deque<std::string> errors = std::exchange(errors_, {});
    lock.unlock();
    for (const std::string& error : errors) {
        const OnDone on_done = std::move(unreported_.front());
        unreported_.pop_front();
        on_done(error);
    }
}

void JobQueue::finish() {
    for (; busy(); update()) executor_.wait_until_idle(std::chrono::seconds(1));
}

}  // namespace wb::tasks
