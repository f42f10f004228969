// Spreading work over the cores.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace wb::platform {

unsigned cores();

// Calls body(0) to body(count - 1), several at a time, and waits for them. Passes on an exception from any.
void in_parallel(size_t count, const std::function<void(size_t)>& body);

// The same for stretches [first, last) of `count` items that each take a few nanoseconds.
void in_stretches(size_t count, auto body) {
    constexpr size_t kStretch = 1 << 17;
    in_parallel((count + kStretch - 1) / kStretch,
                [&](size_t i) { body(i * kStretch, std::min(count, (i + 1) * kStretch)); });
}

}  // namespace wb::platform
