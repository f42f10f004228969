// The GPU engine: runs guarded PTX through the CUDA driver, in a worker process, because a CUDA fault poisons its
// context. It is an optional part: absent/engine.cpp takes its place in a build without it.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "trace/trace.hpp"

namespace wb::gpu {

struct Device {
    std::string name;     // empty if there is no usable GPU
    std::string why_not;  // and then the reason, with what to do about it
    uint32_t multiprocessors = 0;
    std::string driver;  // the newest CUDA version that it supports

    bool usable() const { return !name.empty(); }
};

struct LaunchJob {
    std::string ptx, file_name, kernel;
    Launch launch;
    // Also time the kernel as compiled, without guards. Only for launches that the CPU engine found nothing wrong with.
    bool time_unguarded = false;
};

struct JobResult {
    std::string error;  // empty if `trace` is good
    Trace trace;
    double recorded_ms = 0;
    std::optional<double> unguarded_ms;
};

// One call at a time.
class Engine {
public:
    Engine();
    ~Engine();
    const Device& device();
    // Once the trace is about to arrive, `recycled` may give an old one, whose memory it takes over. A cancelled launch
    // is left to end by itself: its guards see to that, and a new process would need a new context.
    JobResult run(const LaunchJob& job, const std::stop_token& cancel = {},
                  const std::function<Trace()>& recycled = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wb::gpu
