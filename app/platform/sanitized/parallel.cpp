// Plain threads, since the thread sanitizer cannot see how the packaged TBB orders its work.
#include "platform/parallel.hpp"

#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace wb::platform {

unsigned cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

void in_parallel(size_t count, const std::function<void(size_t)>& body) {
    if (count == 1) return body(0);
    std::atomic<size_t> next = 0;
    std::vector<std::future<void>> threads(std::min<size_t>(count, cores()));
    for (std::future<void>& thread : threads)
        thread = std::async(std::launch::async, [&] {
            for (size_t i = next++; i < count; i = next++) body(i);
        });
    for (std::future<void>& thread : threads) thread.get();
}

}  // namespace wb::platform
