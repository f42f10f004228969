// The detail behind the latest debug run, worked out in the background when a view first asks for it.
// A result is empty while it is on its way. If the debug run has failed, each replay gives that error.
#pragma once

#include "launch/counters.hpp"
#include "launch/occupancy.hpp"
#include "replay/cell_history.hpp"
#include "replay/index_derivation.hpp"
#include "replay/schedules.hpp"
#include "replay/variables.hpp"
#include "tasks/cached_query.hpp"
#include "view/memory_view.hpp"
#include "workbook/flow_cache.hpp"

namespace wb::workbook {

class ReplayCache {
public:
    using IndexDerivations = std::map<ThreadNumber, std::vector<replay::IndexDerivation>>;

    ReplayCache(const Pipeline& pipeline, const std::function<void()>& wake);

    void update();
    bool busy() const;

    void forget_errors();  // so that what failed is tried again

    tasks::QueryResult<replay::Timeline> timeline();
    tasks::QueryResult<replay::CellHistory> history(const replay::MemoryRef& memory, int64_t cell);
    tasks::QueryResult<std::vector<replay::ThreadVariables>> variables(analysis::ThreadRange range, size_t position);
    tasks::QueryResult<view::MemoryView> memory_view(const replay::MemoryRef& memory, std::optional<size_t> position);
    // For each thread, its first accesses to the memory, or its first to `cell`.
    tasks::QueryResult<IndexDerivations> why(const replay::MemoryRef& memory, const std::vector<ThreadNumber>& threads,
                                             std::optional<int64_t> cell);
    // For the debug run's finding with this index, which must be a race.
    tasks::QueryResult<replay::Schedules> schedules(size_t finding);
    // Of the last launch that ran. The value is empty if ptxas is not there.
    tasks::QueryResult<std::optional<compile::Resources>> resources(const launch::GpuModel& gpu);

    FlowCache flow;

private:
    const Pipeline& pipeline_;
    tasks::CachedQuery<launch::DebugRunPointer, replay::Timeline> timeline_;
    tasks::CachedQuery<std::tuple<launch::DebugRunPointer, replay::MemoryRef, std::optional<size_t>>, view::MemoryView>
        memory_view_;
    tasks::CachedQuery<
        std::tuple<launch::DebugRunPointer, replay::MemoryRef, std::vector<ThreadNumber>, std::optional<int64_t>>,
        IndexDerivations>
        why_;
    tasks::CachedQuery<std::tuple<launch::DebugRunPointer, size_t>, replay::Schedules> schedules_;
    tasks::CachedQuery<std::tuple<launch::BuildPointer, const signature::Kernel*, const launch::GpuModel*>,
                       std::optional<compile::Resources>>
        resources_;
    tasks::CachedQuery<std::tuple<launch::DebugRunPointer, replay::MemoryRef, int64_t>, replay::CellHistory> history_;
    tasks::CachedQuery<std::tuple<launch::DebugRunPointer, analysis::ThreadRange, size_t>,
                       std::vector<replay::ThreadVariables>>
        variables_;
};

}  // namespace wb::workbook
