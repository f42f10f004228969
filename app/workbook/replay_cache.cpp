#include "workbook/replay_cache.hpp"

#include <numeric>

namespace wb::workbook {

ReplayCache::ReplayCache(const Pipeline& pipeline, const std::function<void()>& wake)
    : flow(pipeline, wake),
      pipeline_(pipeline),
      timeline_(wake),
      memory_view_(wake),
      why_(wake),
      schedules_(wake),
      resources_(wake),
      history_(wake),
      variables_(wake) {}

void ReplayCache::update() {
    flow.update();
    timeline_.update();
    memory_view_.update();
    why_.update();
    schedules_.update();
    resources_.update();
    history_.update();
    variables_.update();
}

bool ReplayCache::busy() const {
    return flow.busy() || timeline_.busy() || memory_view_.busy() || why_.busy() || schedules_.busy() ||
           resources_.busy() || history_.busy() || variables_.busy();
}

void ReplayCache::forget_errors() {
    flow.forget_errors();
    timeline_.forget_error();
    memory_view_.forget_error();
    why_.forget_error();
    schedules_.forget_error();
    resources_.forget_error();
    history_.forget_error();
    variables_.forget_error();
}

tasks::QueryResult<replay::Timeline> ReplayCache::timeline() {
    const launch::DebugRunPointer debug_run = pipeline_.debug_run();
    if (!debug_run) return {.error = pipeline_.debug_error()};
    return timeline_.ask(debug_run, [=](const std::stop_token& cancel) {
        return std::make_shared<replay::Timeline>(record_timeline(debug_run->input, cancel));
    });
}

tasks::QueryResult<replay::CellHistory> ReplayCache::history(const replay::MemoryRef& memory, int64_t cell) {
    const launch::DebugRunPointer debug_run = pipeline_.debug_run();
    if (!debug_run) return {.error = pipeline_.debug_error()};
    return history_.ask({debug_run, memory, cell}, [=](const std::stop_token& cancel) {
        return std::make_shared<replay::CellHistory>(history_of_cell(debug_run->input, memory, cell, cancel));
    });
}

tasks::QueryResult<std::vector<replay::ThreadVariables>> ReplayCache::variables(analysis::ThreadRange range,
                                                                                size_t position) {
    const launch::DebugRunPointer debug_run = pipeline_.debug_run();
    if (!debug_run) return {.error = pipeline_.debug_error()};
    return variables_.ask({debug_run, range, position}, [=](const std::stop_token& cancel) {
        std::vector<ThreadNumber> threads(range.count);
        std::iota(threads.begin(), threads.end(), range.first);
        return std::make_shared<std::vector<replay::ThreadVariables>>(
            variables_at(debug_run->input, threads, position, cancel));
    });
}

tasks::QueryResult<view::MemoryView> ReplayCache::memory_view(const replay::MemoryRef& memory,
                                                              std::optional<size_t> position) {
    const launch::DebugRunPointer debug_run = pipeline_.debug_run();
    if (!debug_run) return {.error = pipeline_.debug_error()};
    return memory_view_.ask({debug_run, memory, position}, [=](const std::stop_token& cancel) {
        return view::memory_view_of(take_snapshot(debug_run->input, memory, position, cancel));
    });
}

tasks::QueryResult<ReplayCache::IndexDerivations> ReplayCache::why(const replay::MemoryRef& memory,
                                                                   const std::vector<ThreadNumber>& threads,
                                                                   std::optional<int64_t> cell) {
    constexpr size_t kMaxOfAThread = 2;
    const launch::DebugRunPointer debug_run = pipeline_.debug_run();
    if (!debug_run || debug_run->of != pipeline_.last_good()) return {.error = pipeline_.debug_error()};
    return why_.ask({debug_run, memory, threads, cell}, [=](const std::stop_token& cancel) {
        const auto all = std::make_shared<IndexDerivations>();
        for (const ThreadNumber thread : threads)
            if (thread < debug_run->input.launch.shape.threads())
                (*all)[thread] =
                    derive_indices(debug_run->input, memory, thread, cell, cell ? 1 : kMaxOfAThread, cancel);
        return all;
    });
}

tasks::QueryResult<replay::Schedules> ReplayCache::schedules(size_t finding) {
    const launch::DebugRunPointer debug_run = pipeline_.debug_run();
    if (!debug_run) return {.error = pipeline_.debug_error()};
    return schedules_.ask({debug_run, finding}, [=](const std::stop_token& cancel) {
        return std::make_shared<replay::Schedules>(
            two_schedules(debug_run->input, debug_run->findings.at(finding).fault, cancel));
    });
}

tasks::QueryResult<std::optional<compile::Resources>> ReplayCache::resources(const launch::GpuModel& gpu) {
    const launch::LaunchResultPointer result = pipeline_.last_good();
    if (!result) return {};
    return resources_.ask({result->build, result->kernel, &gpu}, [=, &gpu](const std::stop_token& cancel) {
        return std::make_shared<std::optional<compile::Resources>>(resources_on(gpu, *result, cancel));
    });
}

}  // namespace wb::workbook
