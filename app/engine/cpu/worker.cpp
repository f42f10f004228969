#include "engine/cpu/worker.hpp"

#include "engine/cpu/warp.hpp"

namespace wb::cpu {

Fault& BlockLog::add(const Fault& fault) {
    const auto same = std::ranges::find_if(faults, [&](const Fault& known) { return known.repeats_as(fault); });
    if (same == faults.end()) return faults.emplace_back(fault);
    same->count += fault.count;
    same->within_warp &= fault.within_warp;
    return *same;
}

void Worker::stop(const Fault& fault) const {
    // Which blocks had run by now depends on the cores.
    if (run.plan.parallel) run.try_again_in_order();
    report(fault);
    throw AbandonAttempt{};
}

void Worker::keep(std::vector<Write>& list, uint32_t& kept, const Write& write) {
    if (kept == limits::kLoggedWrites) return;
    ++kept;
    list.push_back(write);
}

void Worker::print(std::string_view text) {
    text = text.substr(0, limits::kOutputBytes - printed_);
    printed_ += text.size();
    log->output += text;
}

void Worker::block_finished() {
    constexpr uint64_t kStepsBetweenReports = 1 << 16;  // the cores would wait for each other to count every block
    earlier_steps_ += std::exchange(steps, 0);
    next_check_ = 0;
    suspect_rank_ = {0, 0};
    ++unreported_blocks_;
    if (run.progress && earlier_steps_ >= next_report_) {
        next_report_ = earlier_steps_ + kStepsBetweenReports;
        run.progress(run.finished += std::exchange(unreported_blocks_, 0));
    }
    if (run.abandoned.load(std::memory_order_relaxed) || run.cancel.stop_requested()) throw AbandonAttempt{};
}

// There are only so many cells, so a loop that keeps reaching new ones is on its way to an end.
bool Worker::reaches_new_cells() {
    const uint64_t now = footprints.count_marks();
    return std::exchange(marks_, now) != now;
}

// The loop to blame is the outermost that still goes round, so the last twentieth of the budget is spent watching.
void Worker::look_up(const Warp& warp, const Path& path) {
    constexpr uint64_t kStepsBetweenChecks = 1 << 16;
    if (run.abandoned.load(std::memory_order_relaxed) || run.cancel.stop_requested()) throw AbandonAttempt{};
    if (steps < run.step_budget - run.step_budget / 20) {
        next_check_ = steps + std::min(kStepsBetweenChecks, run.step_budget / 64);
        return;
    }
    if (suspect_rank_.first == 0) {
        footprints.mark_everything(run);
        marks_ = footprints.count_marks();
    }
    const bool is_loop = run.program.code[path.at].control == Control::Loop;
    const std::pair rank(is_loop ? UINT32_MAX - path.frame->depth : 1, path.at);
    if (rank > suspect_rank_) {
        suspect_rank_ = rank;
        suspect_ = {.kind = FaultKind::EndlessLoop, .actor = {warp.thread(first_lane(path.lanes)), warp.line_of(path)}};
        if (keeps_blocks_out && warp.polled) {
            suspect_.detail = FaultDetail::AbsentBlocks;
            suspect_.extent = run.resident_blocks;
        }
    }
    if (steps < run.step_budget) return;
    if (!run.extends_budget || !reaches_new_cells()) stop(suspect_);
    earlier_steps_ += steps / 10;
    steps -= steps / 10;
    next_check_ = 0;
    suspect_rank_ = {0, 0};
}

}  // namespace wb::cpu
