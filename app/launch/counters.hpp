// A launch's counters, line by line. Warps are counted in the source as written, and memory in the optimised code.
#pragma once

#include "analysis/coverage.hpp"
#include "replay/timeline.hpp"

namespace wb::launch {

struct LineCounters {
    replay::LineActivity activity;
    std::vector<LineTraffic> traffic;
};

struct Counters {
    // One figure for the whole launch. Lower is better.
    struct Total {
        std::string name;
        double value = 0;
        std::string meaning;
    };

    std::map<uint32_t, LineCounters> lines;
    std::vector<Total> totals;
};

Counters count_by_line(const Trace& trace, const replay::Timeline& timeline);

std::string describe(const replay::LineActivity& activity);
std::string describe(const LineTraffic& traffic);
// The fewest sectors that could hold the bytes which a request to global memory uses.
uint32_t fewest_sectors(const RequestSample& request);
bool is_wasteful(const LineTraffic& traffic);

}  // namespace wb::launch
