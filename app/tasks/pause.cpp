#include <condition_variable>
#include <mutex>

#include "tasks/executor.hpp"

namespace wb::tasks {

bool pause(std::chrono::milliseconds time, const std::stop_token& cancel) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, cancel, time, [] { return false; });
    return !cancel.stop_requested();
}

}  // namespace wb::tasks
