#include "platform/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace wb::platform {

unsigned cores() { return static_cast<unsigned>(tbb::this_task_arena::max_concurrency()); }

void in_parallel(size_t count, const std::function<void(size_t)>& body) {
    if (count == 1) return body(0);
#ifdef WARPBOOK_SANITIZED
    // The thread sanitizer cannot see how the packaged TBB orders its work.
    std::atomic<size_t> next = 0;
    std::vector<std::future<void>> threads(std::min<size_t>(count, cores()));
    for (std::future<void>& thread : threads)
        thread = std::async(std::launch::async, [&] {
            for (size_t i = next++; i < count; i = next++) body(i);
        });
    for (std::future<void>& thread : threads) thread.get();
#else
    tbb::parallel_for(size_t{0}, count, body);
#endif
}

}  // namespace wb::platform
