// Running a launch on the engine, and saying how far it has got.
#include <mutex>

#include "runtime/launch.hpp"
#include "runtime/look_ahead.hpp"
#include "tasks/stopwatch.hpp"

namespace wb::runtime {
namespace {

constexpr double kSecondsBetweenReports = 0.25, kSecondsBeforeLookingAhead = 2, kSecondsWorthRestarting = 10;

void find_size(Kernel& kernel, const Launch& launch, journal::LaunchProgress& progress) {
    const std::vector<signature::Parameter>& parameters = kernel.signature().parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
        const signature::Parameter& parameter = parameters[i];
        if (parameter.form != signature::Parameter::Form::Number || parameter.scalar >= Scalar::Float ||
            parameter.bytes < 4)
            continue;
        // A larger number is more likely a seed.
        const auto value = read_as<uint32_t>(std::get<Bytes>(launch.arguments[i]).data());
        if (value <= progress.size || value > limits::kThreads) continue;
        progress.size = value;
        progress.size_parameter = parameter.name;
    }
}

}  // namespace

bool execute(Device& gpu, Kernel& kernel, const Launch& launch, cpu::RunOptions options,
             const journal::LaunchRecord& launched) {
    static double seconds_in_kernels = 0;
    const bool may_look_ahead = plan().looks_ahead && !has_looked_ahead();
    if (may_look_ahead && seconds_in_kernels > kSecondsBeforeLookingAhead) look_ahead();
    if (only_counts(kernel, launch.shape)) return false;

    const tasks::Stopwatch stopwatch;
    journal::LaunchProgress progress{launched.number, launched.kernel, 0, launch.shape.blocks()};
    progress.threads = launch.shape.threads();
    find_size(kernel, launch, progress);
    add_estimate(kernel, progress);
    report(progress);
    std::mutex mutex;
    std::stop_source restart;
    options.cancel = restart.get_token();
    options.progress = [&](uint32_t finished) {
        const std::scoped_lock lock(mutex);
        const double seconds = stopwatch.milliseconds() / 1000;
        if (seconds < progress.seconds + kSecondsBetweenReports) return;
        progress.finished = finished;
        progress.seconds = seconds;
        add_estimate(kernel, progress);
        report(progress);
        // The program can only be copied between launches, and this one would keep the learner waiting for the news.
        if (may_look_ahead && !has_looked_ahead() && seconds * progress.blocks > kSecondsWorthRestarting * finished &&
            seconds < 2 * kSecondsBeforeLookingAhead)
            restart.request_stop();
    };
    gpu.engine.run(kernel.program(), launch, gpu.trace, options);
    if (restart.stop_requested()) {
        gpu.engine.undo();
        look_ahead();
        return execute(gpu, kernel, launch, options, launched);
    }
    seconds_in_kernels += stopwatch.milliseconds() / 1000;
    note_launch_time(kernel, launch.shape, stopwatch.milliseconds() / 1000);
    gpu.steps += gpu.trace.steps;
    ++kernel.runs;
    return true;
}

}  // namespace wb::runtime
