#include "platform/web/thread_pool.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "platform/parallel.hpp"

namespace wb::platform {
namespace {

struct Pool {
    std::mutex mutex;
    std::condition_variable posted;
    std::deque<std::function<void()>> waiting;
    size_t threads = 0, idle = 0;

    [[noreturn]] void serve() {
        for (std::unique_lock lock(mutex);; ++idle) {
            posted.wait(lock, [&] { return !waiting.empty(); });
            std::function<void()> work = std::move(waiting.front());
            waiting.pop_front();
            --idle;
            lock.unlock();
            std::exchange(work, nullptr)();
            lock.lock();
        }
    }
};

// The threads that help take items until none is left. One that comes late never touches `body`.
struct Items {
    const std::function<void(size_t)>& body;
    size_t count = 0, next = 0, running = 0;
    std::exception_ptr error;
    std::mutex mutex;
    std::condition_variable ended;

    void work() {
        for (std::unique_lock lock(mutex); next < count && !error;) {
            const size_t item = next++;
            ++running;
            lock.unlock();
            std::exception_ptr thrown;
            try {
                body(item);
            } catch (...) {
                thrown = std::current_exception();
            }
            lock.lock();
            if (thrown) error = thrown;
            if (--running == 0) ended.notify_all();
        }
    }
};

}  // namespace

void run_on_pool(std::function<void()> work) {
    // More than the jobs that can wait at once for the page or for time to pass, and a few that compute.
    constexpr size_t kMostThreads = 16;
    static Pool& pool = *new Pool;  // its threads never end
    std::unique_lock lock(pool.mutex);
    pool.waiting.push_back(std::move(work));
    pool.posted.notify_one();
    if (pool.waiting.size() <= pool.idle || pool.threads == kMostThreads) return;
    ++pool.threads;
    ++pool.idle;
    lock.unlock();
    std::thread([] { pool.serve(); }).detach();
}

unsigned cores() {
    static const unsigned count = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
    return count;
}

void in_parallel(size_t count, const std::function<void(size_t)>& body) {
    if (count == 1) return body(0);
    const auto items = std::make_shared<Items>(body, count);
    for (size_t i = 1; i < std::min<size_t>(count, cores()); ++i) run_on_pool([items] { items->work(); });
    items->work();
    std::unique_lock lock(items->mutex);
    items->ended.wait(lock, [&] { return items->running == 0; });
    if (items->error) std::rethrow_exception(items->error);
}

}  // namespace wb::platform
