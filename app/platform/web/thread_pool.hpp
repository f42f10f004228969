// A thread of a web page is a worker, which is slow to start and large. So all background work shares them.
#pragma once

#include <functional>

namespace wb::platform {

// Starts a thread only if all are busy. A new one runs only once the window's thread has finished its frame, so that
// thread must never wait for `work` to begin.
void run_on_pool(std::function<void()> work);

}  // namespace wb::platform
