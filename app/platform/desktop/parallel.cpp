#include "platform/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace wb::platform {

unsigned cores() { return static_cast<unsigned>(tbb::this_task_arena::max_concurrency()); }

void in_parallel(size_t count, const std::function<void(size_t)>& body) {
    if (count == 1) return body(0);
    tbb::parallel_for(size_t{0}, count, body);
}

}  // namespace wb::platform
