// A race, shown by running its launch in two orders that CUDA allows.
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

struct Schedule {
    // An access to the racing cell by one of the two threads.
    struct Event {
        ThreadAccess actor;
        std::string text;
    };

    std::string title;
    std::vector<Event> events;  // the first few
    Trace trace;
};

struct Schedules {
    std::array<Schedule, 2> pair;
    size_t buffer = 0;               // the first whose values differ, or else one that was written
    std::vector<int64_t> differing;  // its cells that do
    bool across_blocks = false;

    std::string summary() const;
};

// Tries each of the two threads first, and the launch's own order, and keeps two that end differently if there are any.
Schedules two_schedules(const ReplayInput& input, const Fault& race, const std::stop_token& cancel = {});

}  // namespace wb::replay
