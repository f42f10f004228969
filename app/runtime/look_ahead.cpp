#include "runtime/look_ahead.hpp"

#include <atomic>

#include "platform/rehearsal.hpp"
#include "runtime/device.hpp"
#include "tasks/stopwatch.hpp"

namespace wb::runtime {
namespace {

constexpr uint32_t kSecondsAhead = 2;

// What the copy has counted, from the launch at which it was made.
struct Counts {
    struct OfKernel {
        std::atomic<const Kernel*> kernel;
        std::atomic<uint64_t> launches, threads;
    };
    std::array<OfKernel, 64> kernels;
    std::atomic<bool> ended, still_launching;
};

struct Spent {
    uint64_t launches = 0, threads = 0;
    double seconds = 0;
};

struct LookAhead {
    bool started = false, is_copy = false;
    Counts* counts = nullptr;
    tasks::Stopwatch stopwatch;
    std::map<const Kernel*, Spent> spent, spent_before;
};

LookAhead& ahead() {
    static auto* const only = new LookAhead;
    return *only;
}

}  // namespace

bool has_looked_ahead() { return ahead().started; }

void look_ahead() {
    LookAhead& state = ahead();
    state.started = true;
    state.spent_before = state.spent;
    state.stopwatch = {};
    const platform::Rehearsal rehearsal = platform::start_rehearsal(sizeof(Counts), kSecondsAhead);
    state.counts = static_cast<Counts*>(rehearsal.shared);
    state.is_copy = rehearsal.is_copy;
    if (!state.is_copy) return;
    // The lock knows its thread by a number that the copy does not have.
    std::construct_at(&device().mutex)->lock();
    std::atexit([] {
        ahead().counts->ended = true;
        std::_Exit(0);
    });
}

bool only_counts(const Kernel& kernel, const Shape& shape) {
    LookAhead& state = ahead();
    if (!state.is_copy) return false;
    state.counts->still_launching = state.stopwatch.milliseconds() > kSecondsAhead * 1000 / 2.0;
    for (Counts::OfKernel& each : state.counts->kernels) {
        if (each.kernel != nullptr && each.kernel != &kernel) continue;
        each.kernel = &kernel;
        ++each.launches;
        each.threads += shape.threads();
        break;
    }
    return true;
}

void note_launch_time(const Kernel& kernel, const Shape& shape, double seconds) {
    Spent& spent = ahead().spent[&kernel];
    spent = {spent.launches + 1, spent.threads + shape.threads(), spent.seconds + seconds};
}

// A kernel that has not run yet is taken to need as long for each thread as the one in progress.
void add_estimate(const Kernel& kernel, journal::LaunchProgress& progress) {
    LookAhead& state = ahead();
    progress.later_launches = 0;
    progress.later_seconds = 0;
    if (state.counts == nullptr) return;
    const bool went_quiet = state.stopwatch.milliseconds() > kSecondsAhead * 1000 && !state.counts->still_launching;
    if (!state.counts->ended && !went_quiet) return;
    const auto each_thread = [](const Spent& spent) { return spent.seconds / static_cast<double>(spent.threads); };
    const Spent& own = state.spent[&kernel];
    if (own.launches == 0 && progress.finished == 0) return;
    const double usual = own.launches != 0 ? each_thread(own)
                                           : progress.seconds * progress.blocks / progress.finished /
                                                 static_cast<double>(progress.threads);
    for (const Counts::OfKernel& counted : state.counts->kernels) {
        if (counted.kernel == nullptr) break;
        const Spent &spent = state.spent[counted.kernel], &before = state.spent_before[counted.kernel];
        const bool is_running = counted.kernel == &kernel;
        const uint64_t launches = before.launches + counted.launches, threads = before.threads + counted.threads;
        if (is_running) progress.repeats = launches;
        progress.later_launches += launches - std::min(launches, spent.launches + (is_running ? 1 : 0));
        const uint64_t later = threads - std::min(threads, spent.threads + (is_running ? progress.threads : 0));
        progress.later_seconds += static_cast<double>(later) * (spent.launches != 0 ? each_thread(spent) : usual);
    }
}

}  // namespace wb::runtime
