#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace wb::tasks {

class Stopwatch {
public:
    double milliseconds() const { return std::chrono::duration<double, std::milli>(Clock::now() - began_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point began_ = Clock::now();
};

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace wb::tasks
